"""What every layer needs: errors, translation, progress, and safe files."""
