<?xml version="1.0" encoding="UTF-8"?>
<!--
  An interviewer gets up, walks round her table to a visitor, and sits down again. Press her cues in
  the viewer's Wizard tab, or direct her yourself:

    animblend send /character/ana/walk visitor
    animblend send /character/ana/sit chair
-->
<animblend version="1">
  <recordings folder="trials"/>

  <object id="table" x="0" y="0.375" z="0" width="1.6" height="0.75" depth="0.8" solid="on"
          model="furniture/table.gltf"/>
  <object id="chair" x="0" y="0.225" z="-1.2" width="0.45" height="0.45" depth="0.45" solid="on"
          model="furniture/chair.gltf"/>

  <character name="ana" seat="chair">
    <greta/>
    <alive/>
  </character>

  <character name="visitor" x="0.4" z="2.4" yaw="180">
    <alive/>
  </character>

  <cue name="welcome" key="1">
    0                       /character/visitor/look ana
    0                       /character/ana/look visitor
    0                       /character/ana/walk visitor
    after walk arrived ana  /character/visitor/turn ana
    +0.5                    /character/ana/reach/right visitor.rightHand shake
    +0.2                    /character/visitor/reach/right ana.rightHand shake
    +2.5                    /character/ana/reach/right
    +0                      /character/visitor/reach/right
  </cue>
  <cue name="sit down" key="2">
    0  /character/ana/sit chair
  </cue>
  <cue name="nod" key="3">
    0  /character/ana/nod 2
  </cue>
</animblend>
