<?xml version="1.0" encoding="UTF-8"?>
<!-- Your own eyes and brows, from a face tracker, over GRETA's speech and gestures.
     See docs/face-tracking.md. -->
<animblend version="1">
  <character name="agent">
    <greta/>

    <!-- VRCFaceTracking sends to port 9000, and "force" asks it for every parameter. Blinks and
         glances are quick, so they are smoothed less. -->
    <face port="9000" force="on" smoothing="0.7" undeclared="on">
      <parameter name="v2/EyeLeftX" smoothing="0.4"/>
      <parameter name="v2/EyeLeftY" smoothing="0.4"/>
      <parameter name="v2/EyeRightX" smoothing="0.4"/>
      <parameter name="v2/EyeRightY" smoothing="0.4"/>
      <parameter name="v2/EyeLidLeft" smoothing="0.3"/>
      <parameter name="v2/EyeLidRight" smoothing="0.3"/>
    </face>

    <mask name="upper body">
      <part name="Trunk"/><part name="Head"/><part name="Arms"/><part name="Hands"/>
      <part name="Face"/>
    </mask>
    <mask name="upper face"><part name="Eyes"/><part name="Brows"/></mask>

    <layer name="base" motion="idle"/>
    <layer name="greta" source="greta" mask="upper body" when="active"/>
    <!-- Until the tracker sends something, and while FaceTracking is off, GRETA's face shows. -->
    <layer name="tracking" source="face" mask="upper face"/>
  </character>
</animblend>
