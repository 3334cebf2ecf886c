"""The local pages. They call what the commands call, and render the same documents."""
