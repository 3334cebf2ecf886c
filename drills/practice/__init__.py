"""Sessions of practice, shared by the terminal and the browser, and the record that they leave."""
