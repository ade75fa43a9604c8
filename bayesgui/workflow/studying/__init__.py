"""From a recipe to a study: the table is read, prepared and looked over."""
