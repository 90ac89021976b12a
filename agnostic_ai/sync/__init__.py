"""Plans and applies outputs. The only code that writes them."""
