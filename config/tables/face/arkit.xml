<?xml version="1.0" encoding="UTF-8"?>
<!-- ARKit's names as parameters. They may start with a capital, unless that is an SRanipal name. -->
<face-table version="1">
  <parameter name="browDownLeft" positive="BrowLowererLeft BrowPinchLeft"/>
  <parameter name="browDownRight" positive="BrowLowererRight BrowPinchRight"/>
  <parameter name="browInnerUp|BrowInnerUp" positive="BrowInnerUpLeft BrowInnerUpRight"/>
  <parameter name="browOuterUpLeft" positive="BrowOuterUpLeft"/>
  <parameter name="browOuterUpRight" positive="BrowOuterUpRight"/>
  <parameter name="cheekPuff" positive="CheekPuffLeft CheekPuffRight"/>
  <parameter name="cheekSquintLeft" positive="CheekSquintLeft"/>
  <parameter name="cheekSquintRight" positive="CheekSquintRight"/>
  <parameter name="eyeBlinkLeft|EyeBlinkLeft" positive="EyeClosedLeft"/>
  <parameter name="eyeBlinkRight|EyeBlinkRight" positive="EyeClosedRight"/>
  <parameter name="eyeLookDownLeft|EyeLookDownLeft" positive="EyeLookDownLeft"/>
  <parameter name="eyeLookDownRight|EyeLookDownRight" positive="EyeLookDownRight"/>
  <parameter name="eyeLookInLeft|EyeLookInLeft" positive="EyeLookInLeft"/>
  <parameter name="eyeLookInRight|EyeLookInRight" positive="EyeLookInRight"/>
  <parameter name="eyeLookOutLeft|EyeLookOutLeft" positive="EyeLookOutLeft"/>
  <parameter name="eyeLookOutRight|EyeLookOutRight" positive="EyeLookOutRight"/>
  <parameter name="eyeLookUpLeft|EyeLookUpLeft" positive="EyeLookUpLeft"/>
  <parameter name="eyeLookUpRight|EyeLookUpRight" positive="EyeLookUpRight"/>
  <parameter name="eyeSquintLeft" positive="EyeSquintLeft"/>
  <parameter name="eyeSquintRight" positive="EyeSquintRight"/>
  <parameter name="eyeWideLeft|EyeWideLeft" positive="EyeWideLeft"/>
  <parameter name="eyeWideRight|EyeWideRight" positive="EyeWideRight"/>
  <parameter name="jawForward" positive="JawForward"/>
  <parameter name="jawLeft" positive="JawLeft"/>
  <parameter name="jawOpen" positive="JawOpen"/>
  <parameter name="jawRight" positive="JawRight"/>
  <parameter name="mouthClose|MouthClose" positive="MouthClosed"/>
  <parameter name="mouthDimpleLeft" positive="MouthDimpleLeft"/>
  <parameter name="mouthDimpleRight" positive="MouthDimpleRight"/>
  <parameter name="mouthFrownLeft|MouthFrownLeft" positive="MouthFrownLeft"/>
  <parameter name="mouthFrownRight|MouthFrownRight" positive="MouthFrownRight"/>
  <parameter name="mouthFunnel|MouthFunnel"
    positive="LipFunnelUpperLeft LipFunnelUpperRight LipFunnelLowerLeft LipFunnelLowerRight"/>
  <parameter name="mouthLeft" positive="MouthUpperLeft MouthLowerLeft"/>
  <parameter name="mouthLowerDownLeft" positive="MouthLowerDownLeft"/>
  <parameter name="mouthLowerDownRight" positive="MouthLowerDownRight"/>
  <parameter name="mouthPressLeft" positive="MouthPressLeft"/>
  <parameter name="mouthPressRight" positive="MouthPressRight"/>
  <parameter name="mouthPucker|MouthPucker"
    positive="LipPuckerUpperLeft LipPuckerUpperRight LipPuckerLowerLeft LipPuckerLowerRight"/>
  <parameter name="mouthRight" positive="MouthUpperRight MouthLowerRight"/>
  <parameter name="mouthRollLower|MouthRollLower" positive="LipSuckLowerLeft LipSuckLowerRight"/>
  <parameter name="mouthRollUpper|MouthRollUpper" positive="LipSuckUpperLeft LipSuckUpperRight"/>
  <parameter name="mouthShrugLower|MouthShrugLower" positive="MouthRaiserLower"/>
  <parameter name="mouthShrugUpper|MouthShrugUpper" positive="MouthRaiserUpper"/>
  <parameter name="mouthSmileLeft" positive="MouthCornerPullLeft MouthCornerSlantLeft"/>
  <parameter name="mouthSmileRight" positive="MouthCornerPullRight MouthCornerSlantRight"/>
  <parameter name="mouthStretchLeft" positive="MouthStretchLeft"/>
  <parameter name="mouthStretchRight" positive="MouthStretchRight"/>
  <parameter name="mouthUpperUpLeft" positive="MouthUpperUpLeft"/>
  <parameter name="mouthUpperUpRight" positive="MouthUpperUpRight"/>
  <parameter name="noseSneerLeft" positive="NoseSneerLeft"/>
  <parameter name="noseSneerRight" positive="NoseSneerRight"/>
  <parameter name="tongueOut|TongueOut" positive="TongueOut"/>
</face-table>
