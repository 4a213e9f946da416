<?xml version="1.0" encoding="UTF-8"?>
<!-- An agent that talks without GRETA: install espeak-ng, and give it text with `animblend say`.
     Any program that turns text on its standard input into a sound file on its standard output can
     be the voice. See docs/speech.md. -->
<animblend version="1">
  <character name="agent">
    <voice command="espeak-ng --stdin --stdout"/>
  </character>
</animblend>
