<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope/source">
    <file>ms-source-pane.ui</file>
  </gresource>
</gresources>
