"""What an import passed over, moved or must keep apart."""
