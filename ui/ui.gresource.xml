<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/mirscope/Mirscope">
    <file>widgets/ms-banner.ui</file>
  </gresource>
</gresources>
