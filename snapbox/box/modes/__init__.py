"""What the box can be doing. `snapbox.box.flow` says which leads to which."""
