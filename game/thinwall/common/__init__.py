"""What every part uses: errors, plain values and small pieces of text."""
