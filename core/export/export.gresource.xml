<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/export">
    <file>player.css</file>
    <file>player.js</file>
  </gresource>
</gresources>
