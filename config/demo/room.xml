<?xml version="1.0" encoding="UTF-8"?>
<!-- What the demo adds to a bare scene. NAME stands for its character. -->
<animblend>
  <object id="table" x="0.7" y="0.375" z="-1.3" width="1.2" height="0.75" depth="0.7" solid="on"/>
  <object id="chair" x="-1.5" y="0.225" z="-1.2" yaw="25" width="0.45" height="0.45" depth="0.45" solid="on"/>
  <cue name="tour" key="t">
    0                     /character/NAME/route 1.2 0.4 2 -1.2 0.6 -2.3
    after walk arrived    /character/NAME/sit chair
    after posture seated  /character/NAME/nod
    +5                    /character/NAME/walk 0 0
    after walk arrived    /character/NAME/turn 0
    after turn arrived    /character/NAME/nod
    +6                    /cue/tour
  </cue>
</animblend>
