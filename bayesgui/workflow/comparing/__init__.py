"""From a study to tested models: the rounds, the scores and the recommendation."""
