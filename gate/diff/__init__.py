"""What a change does to symbols and to the references between them."""
