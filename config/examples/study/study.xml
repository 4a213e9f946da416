<?xml version="1.0" encoding="UTF-8"?>
<!-- An interview in two trials. docs/study.md goes through it. -->
<animblend version="1">
  <recordings folder="trials"/>

  <!-- The participant's head. A tracker can move it, with /object/participant. -->
  <object id="participant" x="0" y="1.6" z="1.5"/>

  <character name="ana" z="-0.6">
    <voice command="espeak-ng --stdin --stdout"/>
    <alive/>
  </character>

  <cue name="greet" key="1" file="greet.txt"/>
  <cue name="thank" key="2">
    0                   /character/ana/say "Thank you."
    after speech ended  /character/ana/look
  </cue>
</animblend>
