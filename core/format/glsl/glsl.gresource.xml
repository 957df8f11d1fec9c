<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/inlay/core/format/glsl">
    <file>forward.frag</file>
    <file>forward.vert</file>
  </gresource>
</gresources>
