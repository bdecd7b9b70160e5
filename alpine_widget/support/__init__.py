"""What every layer needs: checks of input, wording, optional packages and progress bars."""
