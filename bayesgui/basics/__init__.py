"""What every layer needs: problems, notices, progress, wording and safe saving."""
