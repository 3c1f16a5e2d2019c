<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/export">
    <file>player.css</file>
    <file>data.js</file>
    <file>picture.js</file>
    <file>pane.js</file>
    <file>pointer.js</file>
    <file>selection.js</file>
    <file>opening.js</file>
    <file>player.js</file>
  </gresource>
</gresources>
