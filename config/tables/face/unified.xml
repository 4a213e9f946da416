<?xml version="1.0" encoding="UTF-8"?>
<!-- Unified Expressions: VRCFaceTracking's v2 parameters. A value that no parameter sets takes
     its "otherwise". See docs/face-parameters.md. -->
<face-table version="1">
  <value name="EyeClosedLeft"/>
  <value name="EyeClosedRight"/>
  <value name="EyeLookInLeft"/>
  <value name="EyeLookInRight"/>
  <value name="EyeLookOutLeft"/>
  <value name="EyeLookOutRight"/>
  <value name="EyeLookUpLeft"/>
  <value name="EyeLookUpRight"/>
  <value name="EyeLookDownLeft"/>
  <value name="EyeLookDownRight"/>
  <value name="EyeDilationLeft"/>
  <value name="EyeDilationRight"/>
  <value name="EyeConstrictLeft"/>
  <value name="EyeConstrictRight"/>
  <value name="EyeSquintRight"/>
  <value name="EyeSquintLeft"/>
  <value name="EyeWideRight"/>
  <value name="EyeWideLeft"/>
  <value name="BrowPinchRight"/>
  <value name="BrowPinchLeft"/>
  <value name="BrowLowererRight"/>
  <value name="BrowLowererLeft"/>
  <value name="BrowInnerUpRight"/>
  <value name="BrowInnerUpLeft"/>
  <value name="BrowOuterUpRight"/>
  <value name="BrowOuterUpLeft"/>
  <value name="NasalDilationRight"/>
  <value name="NasalDilationLeft"/>
  <value name="NasalConstrictRight"/>
  <value name="NasalConstrictLeft"/>
  <value name="CheekSquintRight"/>
  <value name="CheekSquintLeft"/>
  <value name="CheekPuffRight" otherwise="Cheek_Puff_Right"/>
  <value name="CheekPuffLeft" otherwise="Cheek_Puff_Left"/>
  <value name="CheekSuckRight" otherwise="Cheek_Suck"/>
  <value name="CheekSuckLeft" otherwise="Cheek_Suck"/>
  <value name="JawOpen" otherwise="Jaw_Open + Mouth_Ape_Shape"/>
  <value name="JawRight" otherwise="Jaw_Right"/>
  <value name="JawLeft" otherwise="Jaw_Left"/>
  <value name="JawForward" otherwise="Jaw_Forward"/>
  <value name="JawBackward"/>
  <value name="JawClench"/>
  <value name="JawMandibleRaise"/>
  <value name="MouthClosed" otherwise="Mouth_Ape_Shape"/>
  <value name="LipSuckUpperRight" otherwise="Mouth_Upper_Inside"/>
  <value name="LipSuckUpperLeft" otherwise="Mouth_Upper_Inside"/>
  <value name="LipSuckLowerRight" otherwise="Mouth_Lower_Inside"/>
  <value name="LipSuckLowerLeft" otherwise="Mouth_Lower_Inside"/>
  <value name="LipSuckCornerRight"/>
  <value name="LipSuckCornerLeft"/>
  <value name="LipFunnelUpperRight" otherwise="Mouth_Upper_Overturn"/>
  <value name="LipFunnelUpperLeft" otherwise="Mouth_Upper_Overturn"/>
  <value name="LipFunnelLowerRight" otherwise="Mouth_Lower_Overturn"/>
  <value name="LipFunnelLowerLeft" otherwise="Mouth_Lower_Overturn"/>
  <value name="LipPuckerUpperRight" otherwise="Mouth_Pout"/>
  <value name="LipPuckerUpperLeft" otherwise="Mouth_Pout"/>
  <value name="LipPuckerLowerRight" otherwise="Mouth_Pout"/>
  <value name="LipPuckerLowerLeft" otherwise="Mouth_Pout"/>
  <value name="MouthUpperUpRight" otherwise="Mouth_Upper_UpRight"/>
  <value name="MouthUpperUpLeft" otherwise="Mouth_Upper_UpLeft"/>
  <value name="MouthUpperDeepenRight"/>
  <value name="MouthUpperDeepenLeft"/>
  <value name="NoseSneerRight"/>
  <value name="NoseSneerLeft"/>
  <value name="MouthLowerDownRight" otherwise="Mouth_Lower_DownRight"/>
  <value name="MouthLowerDownLeft" otherwise="Mouth_Lower_DownLeft"/>
  <value name="MouthUpperRight" otherwise="Mouth_Upper_Right"/>
  <value name="MouthUpperLeft" otherwise="Mouth_Upper_Left"/>
  <value name="MouthLowerRight" otherwise="Mouth_Lower_Right"/>
  <value name="MouthLowerLeft" otherwise="Mouth_Lower_Left"/>
  <value name="MouthCornerPullRight" otherwise="Mouth_Smile_Right"/>
  <value name="MouthCornerPullLeft" otherwise="Mouth_Smile_Left"/>
  <value name="MouthCornerSlantRight" otherwise="Mouth_Smile_Right"/>
  <value name="MouthCornerSlantLeft" otherwise="Mouth_Smile_Left"/>
  <value name="MouthFrownRight" otherwise="Mouth_Sad_Right"/>
  <value name="MouthFrownLeft" otherwise="Mouth_Sad_Left"/>
  <value name="MouthStretchRight"/>
  <value name="MouthStretchLeft"/>
  <value name="MouthDimpleRight"/>
  <value name="MouthDimpleLeft"/>
  <value name="MouthRaiserUpper"/>
  <value name="MouthRaiserLower" otherwise="Mouth_Lower_Overlay"/>
  <value name="MouthPressRight"/>
  <value name="MouthPressLeft"/>
  <value name="MouthTightenerRight"/>
  <value name="MouthTightenerLeft"/>
  <value name="TongueOut" otherwise="0.5 * (Tongue_LongStep1 + Tongue_LongStep2)"/>
  <value name="TongueUp" otherwise="Tongue_Up"/>
  <value name="TongueDown" otherwise="Tongue_Down"/>
  <value name="TongueRight" otherwise="Tongue_Right"/>
  <value name="TongueLeft" otherwise="Tongue_Left"/>
  <value name="TongueRoll" otherwise="Tongue_Roll"/>
  <value name="TongueBendDown"/>
  <value name="TongueCurlUp"/>
  <value name="TongueSquish"/>
  <value name="TongueFlat"/>
  <value name="TongueTwistRight"/>
  <value name="TongueTwistLeft"/>
  <value name="SoftPalateClose"/>
  <value name="ThroatSwallow"/>
  <value name="NeckFlexRight"/>
  <value name="NeckFlexLeft"/>

  <!-- Base shapes. -->
  <parameter name="v2/EyeSquintRight" positive="EyeSquintRight"/>
  <parameter name="v2/EyeSquintLeft" positive="EyeSquintLeft"/>
  <parameter name="v2/EyeWideRight" positive="EyeWideRight"/>
  <parameter name="v2/EyeWideLeft" positive="EyeWideLeft"/>
  <parameter name="v2/BrowPinchRight" positive="BrowPinchRight"/>
  <parameter name="v2/BrowPinchLeft" positive="BrowPinchLeft"/>
  <parameter name="v2/BrowLowererRight" positive="BrowLowererRight"/>
  <parameter name="v2/BrowLowererLeft" positive="BrowLowererLeft"/>
  <parameter name="v2/BrowInnerUpRight" positive="BrowInnerUpRight"/>
  <parameter name="v2/BrowInnerUpLeft" positive="BrowInnerUpLeft"/>
  <parameter name="v2/BrowOuterUpRight" positive="BrowOuterUpRight"/>
  <parameter name="v2/BrowOuterUpLeft" positive="BrowOuterUpLeft"/>
  <parameter name="v2/NasalDilationRight" positive="NasalDilationRight"/>
  <parameter name="v2/NasalDilationLeft" positive="NasalDilationLeft"/>
  <parameter name="v2/NasalConstrictRight" positive="NasalConstrictRight"/>
  <parameter name="v2/NasalConstrictLeft" positive="NasalConstrictLeft"/>
  <parameter name="v2/CheekSquintRight" positive="CheekSquintRight"/>
  <parameter name="v2/CheekSquintLeft" positive="CheekSquintLeft"/>
  <parameter name="v2/CheekPuffRight" positive="CheekPuffRight"/>
  <parameter name="v2/CheekPuffLeft" positive="CheekPuffLeft"/>
  <parameter name="v2/CheekSuckRight" positive="CheekSuckRight"/>
  <parameter name="v2/CheekSuckLeft" positive="CheekSuckLeft"/>
  <parameter name="v2/JawOpen" positive="JawOpen"/>
  <parameter name="v2/JawRight" positive="JawRight"/>
  <parameter name="v2/JawLeft" positive="JawLeft"/>
  <parameter name="v2/JawForward" positive="JawForward"/>
  <parameter name="v2/JawBackward" positive="JawBackward"/>
  <parameter name="v2/JawClench" positive="JawClench"/>
  <parameter name="v2/JawMandibleRaise" positive="JawMandibleRaise"/>
  <parameter name="v2/MouthClosed" positive="MouthClosed"/>
  <parameter name="v2/LipSuckUpperRight" positive="LipSuckUpperRight"/>
  <parameter name="v2/LipSuckUpperLeft" positive="LipSuckUpperLeft"/>
  <parameter name="v2/LipSuckLowerRight" positive="LipSuckLowerRight"/>
  <parameter name="v2/LipSuckLowerLeft" positive="LipSuckLowerLeft"/>
  <parameter name="v2/LipSuckCornerRight" positive="LipSuckCornerRight"/>
  <parameter name="v2/LipSuckCornerLeft" positive="LipSuckCornerLeft"/>
  <parameter name="v2/LipFunnelUpperRight" positive="LipFunnelUpperRight"/>
  <parameter name="v2/LipFunnelUpperLeft" positive="LipFunnelUpperLeft"/>
  <parameter name="v2/LipFunnelLowerRight" positive="LipFunnelLowerRight"/>
  <parameter name="v2/LipFunnelLowerLeft" positive="LipFunnelLowerLeft"/>
  <parameter name="v2/LipPuckerUpperRight" positive="LipPuckerUpperRight"/>
  <parameter name="v2/LipPuckerUpperLeft" positive="LipPuckerUpperLeft"/>
  <parameter name="v2/LipPuckerLowerRight" positive="LipPuckerLowerRight"/>
  <parameter name="v2/LipPuckerLowerLeft" positive="LipPuckerLowerLeft"/>
  <parameter name="v2/MouthUpperUpRight" positive="MouthUpperUpRight"/>
  <parameter name="v2/MouthUpperUpLeft" positive="MouthUpperUpLeft"/>
  <parameter name="v2/MouthUpperDeepenRight" positive="MouthUpperDeepenRight"/>
  <parameter name="v2/MouthUpperDeepenLeft" positive="MouthUpperDeepenLeft"/>
  <parameter name="v2/NoseSneerRight" positive="NoseSneerRight"/>
  <parameter name="v2/NoseSneerLeft" positive="NoseSneerLeft"/>
  <parameter name="v2/MouthLowerDownRight" positive="MouthLowerDownRight"/>
  <parameter name="v2/MouthLowerDownLeft" positive="MouthLowerDownLeft"/>
  <parameter name="v2/MouthUpperRight" positive="MouthUpperRight"/>
  <parameter name="v2/MouthUpperLeft" positive="MouthUpperLeft"/>
  <parameter name="v2/MouthLowerRight" positive="MouthLowerRight"/>
  <parameter name="v2/MouthLowerLeft" positive="MouthLowerLeft"/>
  <parameter name="v2/MouthCornerPullRight" positive="MouthCornerPullRight"/>
  <parameter name="v2/MouthCornerPullLeft" positive="MouthCornerPullLeft"/>
  <parameter name="v2/MouthCornerSlantRight" positive="MouthCornerSlantRight"/>
  <parameter name="v2/MouthCornerSlantLeft" positive="MouthCornerSlantLeft"/>
  <parameter name="v2/MouthFrownRight" positive="MouthFrownRight"/>
  <parameter name="v2/MouthFrownLeft" positive="MouthFrownLeft"/>
  <parameter name="v2/MouthStretchRight" positive="MouthStretchRight"/>
  <parameter name="v2/MouthStretchLeft" positive="MouthStretchLeft"/>
  <parameter name="v2/MouthDimpleRight" positive="MouthDimpleRight"/>
  <parameter name="v2/MouthDimpleLeft" positive="MouthDimpleLeft"/>
  <parameter name="v2/MouthRaiserUpper" positive="MouthRaiserUpper"/>
  <parameter name="v2/MouthRaiserLower" positive="MouthRaiserLower"/>
  <parameter name="v2/MouthPressRight" positive="MouthPressRight"/>
  <parameter name="v2/MouthPressLeft" positive="MouthPressLeft"/>
  <parameter name="v2/MouthTightenerRight" positive="MouthTightenerRight"/>
  <parameter name="v2/MouthTightenerLeft" positive="MouthTightenerLeft"/>
  <parameter name="v2/TongueOut" positive="TongueOut"/>
  <parameter name="v2/TongueUp" positive="TongueUp"/>
  <parameter name="v2/TongueDown" positive="TongueDown"/>
  <parameter name="v2/TongueRight" positive="TongueRight"/>
  <parameter name="v2/TongueLeft" positive="TongueLeft"/>
  <parameter name="v2/TongueRoll" positive="TongueRoll"/>
  <parameter name="v2/TongueBendDown" positive="TongueBendDown"/>
  <parameter name="v2/TongueCurlUp" positive="TongueCurlUp"/>
  <parameter name="v2/TongueSquish" positive="TongueSquish"/>
  <parameter name="v2/TongueFlat" positive="TongueFlat"/>
  <parameter name="v2/TongueTwistRight" positive="TongueTwistRight"/>
  <parameter name="v2/TongueTwistLeft" positive="TongueTwistLeft"/>
  <parameter name="v2/SoftPalateClose" positive="SoftPalateClose"/>
  <parameter name="v2/ThroatSwallow" positive="ThroatSwallow"/>
  <parameter name="v2/NeckFlexRight" positive="NeckFlexRight"/>
  <parameter name="v2/NeckFlexLeft" positive="NeckFlexLeft"/>

  <!-- Derived parameters. An average is copied to each of its parts. -->
  <parameter name="v2/BrowDown"
    positive="BrowLowererLeft BrowPinchLeft BrowLowererRight BrowPinchRight"/>
  <parameter name="v2/BrowDownLeft" positive="BrowLowererLeft BrowPinchLeft"/>
  <parameter name="v2/BrowDownRight" positive="BrowLowererRight BrowPinchRight"/>
  <parameter name="v2/BrowExpression"
    positive="BrowInnerUpLeft BrowOuterUpLeft BrowInnerUpRight BrowOuterUpRight"
    negative="BrowLowererLeft BrowPinchLeft BrowLowererRight BrowPinchRight"/>
  <parameter name="v2/BrowExpressionLeft"
    positive="BrowInnerUpLeft BrowOuterUpLeft"
    negative="BrowLowererLeft BrowPinchLeft"/>
  <parameter name="v2/BrowExpressionRight"
    positive="BrowInnerUpRight BrowOuterUpRight"
    negative="BrowLowererRight BrowPinchRight"/>
  <parameter name="v2/BrowInnerUp" positive="BrowInnerUpLeft BrowInnerUpRight"/>
  <parameter name="v2/BrowOuterUp" positive="BrowOuterUpLeft BrowOuterUpRight"/>
  <parameter name="v2/BrowUp"
    positive="BrowOuterUpLeft BrowInnerUpLeft BrowOuterUpRight BrowInnerUpRight"/>
  <parameter name="v2/BrowUpLeft" positive="BrowOuterUpLeft BrowInnerUpLeft"/>
  <parameter name="v2/BrowUpRight" positive="BrowOuterUpRight BrowInnerUpRight"/>
  <parameter name="v2/CheekPuffSuck"
    positive="CheekPuffLeft CheekPuffRight"
    negative="CheekSuckLeft CheekSuckRight"/>
  <parameter name="v2/CheekPuffSuckLeft" positive="CheekPuffLeft" negative="CheekSuckLeft"/>
  <parameter name="v2/CheekPuffSuckRight" positive="CheekPuffRight" negative="CheekSuckRight"/>
  <parameter name="v2/CheekSquint" positive="CheekSquintLeft CheekSquintRight"/>
  <parameter name="v2/CheekSuck" positive="CheekSuckLeft CheekSuckRight"/>
  <parameter name="v2/EyeClosed" positive="EyeClosedLeft EyeClosedRight"/>
  <parameter name="v2/EyeClosedLeft" positive="EyeClosedLeft"/>
  <parameter name="v2/EyeClosedRight" positive="EyeClosedRight"/>
  <parameter name="v2/EyeLeftX" positive="EyeLookInLeft" negative="EyeLookOutLeft"/>
  <parameter name="v2/EyeLeftY" positive="EyeLookUpLeft" negative="EyeLookDownLeft"/>
  <parameter name="v2/EyeLid">
    <ramp from="0.75" to="0" drives="EyeClosedLeft EyeClosedRight"/>
    <ramp from="0.75" to="1" drives="EyeWideLeft EyeWideRight"/>
  </parameter>
  <parameter name="v2/EyeLidLeft">
    <ramp from="0.75" to="0" drives="EyeClosedLeft"/>
    <ramp from="0.75" to="1" drives="EyeWideLeft"/>
  </parameter>
  <parameter name="v2/EyeLidRight">
    <ramp from="0.75" to="0" drives="EyeClosedRight"/>
    <ramp from="0.75" to="1" drives="EyeWideRight"/>
  </parameter>
  <parameter name="v2/EyeOpen">
    <ramp from="1" to="0" drives="EyeClosedLeft EyeClosedRight"/>
  </parameter>
  <parameter name="v2/EyeOpenLeft">
    <ramp from="1" to="0" drives="EyeClosedLeft"/>
  </parameter>
  <parameter name="v2/EyeOpenRight">
    <ramp from="1" to="0" drives="EyeClosedRight"/>
  </parameter>
  <parameter name="v2/EyeRightX" positive="EyeLookOutRight" negative="EyeLookInRight"/>
  <parameter name="v2/EyeRightY" positive="EyeLookUpRight" negative="EyeLookDownRight"/>
  <parameter name="v2/EyeSquint" positive="EyeSquintLeft EyeSquintRight"/>
  <parameter name="v2/EyeWide" positive="EyeWideLeft EyeWideRight"/>
  <parameter name="v2/EyeX"
    positive="EyeLookInLeft EyeLookOutRight"
    negative="EyeLookOutLeft EyeLookInRight"/>
  <parameter name="v2/EyeY"
    positive="EyeLookUpLeft EyeLookUpRight"
    negative="EyeLookDownLeft EyeLookDownRight"/>
  <parameter name="v2/EyesSquint" positive="EyeSquintLeft EyeSquintRight"/>
  <parameter name="v2/JawX" positive="JawRight" negative="JawLeft"/>
  <parameter name="v2/JawZ" positive="JawForward" negative="JawBackward"/>
  <parameter name="v2/LipFunnel"
    positive="LipFunnelUpperLeft LipFunnelUpperRight LipFunnelLowerLeft LipFunnelLowerRight"/>
  <parameter name="v2/LipFunnelLower" positive="LipFunnelLowerLeft LipFunnelLowerRight"/>
  <parameter name="v2/LipFunnelUpper" positive="LipFunnelUpperLeft LipFunnelUpperRight"/>
  <parameter name="v2/LipPucker"
    positive="LipPuckerUpperLeft LipPuckerUpperRight LipPuckerLowerLeft LipPuckerLowerRight"/>
  <parameter name="v2/LipPuckerLeft" positive="LipPuckerUpperLeft LipPuckerLowerLeft"/>
  <parameter name="v2/LipPuckerLower" positive="LipPuckerLowerLeft LipPuckerLowerRight"/>
  <parameter name="v2/LipPuckerRight" positive="LipPuckerUpperRight LipPuckerLowerRight"/>
  <parameter name="v2/LipPuckerUpper" positive="LipPuckerUpperLeft LipPuckerUpperRight"/>
  <parameter name="v2/LipSuck"
    positive="LipSuckUpperLeft LipSuckUpperRight LipSuckLowerLeft LipSuckLowerRight"/>
  <parameter name="v2/LipSuckFunnelLower"
    positive="LipSuckLowerLeft LipSuckLowerRight"
    negative="LipFunnelLowerLeft LipFunnelLowerRight"/>
  <parameter name="v2/LipSuckFunnelLowerLeft"
    positive="LipSuckLowerLeft"
    negative="LipFunnelLowerLeft"/>
  <parameter name="v2/LipSuckFunnelLowerRight"
    positive="LipSuckLowerRight"
    negative="LipFunnelLowerRight"/>
  <parameter name="v2/LipSuckFunnelUpper"
    positive="LipSuckUpperLeft LipSuckUpperRight"
    negative="LipFunnelUpperLeft LipFunnelUpperRight"/>
  <parameter name="v2/LipSuckFunnelUpperLeft"
    positive="LipSuckUpperLeft"
    negative="LipFunnelUpperLeft"/>
  <parameter name="v2/LipSuckFunnelUpperRight"
    positive="LipSuckUpperRight"
    negative="LipFunnelUpperRight"/>
  <parameter name="v2/LipSuckLower" positive="LipSuckLowerLeft LipSuckLowerRight"/>
  <parameter name="v2/LipSuckUpper" positive="LipSuckUpperLeft LipSuckUpperRight"/>
  <parameter name="v2/MouthCornerY"
    positive="MouthCornerSlantLeft MouthCornerSlantRight"
    negative="MouthFrownLeft MouthFrownRight"/>
  <parameter name="v2/MouthCornerYLeft" positive="MouthCornerSlantLeft" negative="MouthFrownLeft"/>
  <parameter name="v2/MouthCornerYRight"
    positive="MouthCornerSlantRight"
    negative="MouthFrownRight"/>
  <parameter name="v2/MouthDimple" positive="MouthDimpleLeft MouthDimpleRight"/>
  <parameter name="v2/MouthLowerDown" positive="MouthLowerDownLeft MouthLowerDownRight"/>
  <parameter name="v2/MouthLowerX" positive="MouthLowerRight" negative="MouthLowerLeft"/>
  <parameter name="v2/MouthOpen"
    positive="MouthUpperUpLeft MouthUpperUpRight MouthLowerDownLeft MouthLowerDownRight"/>
  <parameter name="v2/MouthPress" positive="MouthPressLeft MouthPressRight"/>
  <parameter name="v2/MouthSadLeft" positive="MouthFrownLeft MouthStretchLeft"/>
  <parameter name="v2/MouthSadRight" positive="MouthFrownRight MouthStretchRight"/>
  <parameter name="v2/MouthSmileLeft" positive="MouthCornerPullLeft MouthCornerSlantLeft"/>
  <parameter name="v2/MouthSmileRight" positive="MouthCornerPullRight MouthCornerSlantRight"/>
  <parameter name="v2/MouthStretch" positive="MouthStretchLeft MouthStretchRight"/>
  <parameter name="v2/MouthTightener" positive="MouthTightenerLeft MouthTightenerRight"/>
  <parameter name="v2/MouthTightenerStretch"
    positive="MouthTightenerLeft MouthTightenerRight"
    negative="MouthStretchLeft MouthStretchRight"/>
  <parameter name="v2/MouthTightenerStretchLeft"
    positive="MouthTightenerLeft"
    negative="MouthStretchLeft"/>
  <parameter name="v2/MouthTightenerStretchRight"
    positive="MouthTightenerRight"
    negative="MouthStretchRight"/>
  <parameter name="v2/MouthUpperUp" positive="MouthUpperUpLeft MouthUpperUpRight"/>
  <parameter name="v2/MouthUpperX" positive="MouthUpperRight" negative="MouthUpperLeft"/>
  <parameter name="v2/MouthX"
    positive="MouthUpperRight MouthLowerRight"
    negative="MouthUpperLeft MouthLowerLeft"/>
  <parameter name="v2/NoseSneer" positive="NoseSneerLeft NoseSneerRight"/>
  <parameter name="v2/PupilDiameter">
    <ramp from="0.4" to="0.8" drives="EyeDilationLeft EyeDilationRight"/>
    <ramp from="0.4" to="0.2" drives="EyeConstrictLeft EyeConstrictRight"/>
  </parameter>
  <parameter name="v2/PupilDiameterLeft">
    <ramp from="0.4" to="0.8" drives="EyeDilationLeft"/>
    <ramp from="0.4" to="0.2" drives="EyeConstrictLeft"/>
  </parameter>
  <parameter name="v2/PupilDiameterRight">
    <ramp from="0.4" to="0.8" drives="EyeDilationRight"/>
    <ramp from="0.4" to="0.2" drives="EyeConstrictRight"/>
  </parameter>
  <parameter name="v2/PupilDilation">
    <ramp from="0.5" to="1" drives="EyeDilationLeft EyeDilationRight"/>
    <ramp from="0.5" to="0" drives="EyeConstrictLeft EyeConstrictRight"/>
  </parameter>
  <parameter name="v2/SmileFrown"
    positive="MouthCornerPullLeft MouthCornerSlantLeft MouthCornerPullRight
      MouthCornerSlantRight"
    negative="MouthFrownLeft MouthFrownRight"/>
  <parameter name="v2/SmileFrownLeft"
    positive="MouthCornerPullLeft MouthCornerSlantLeft"
    negative="MouthFrownLeft"/>
  <parameter name="v2/SmileFrownRight"
    positive="MouthCornerPullRight MouthCornerSlantRight"
    negative="MouthFrownRight"/>
  <parameter name="v2/SmileSad"
    positive="MouthCornerPullLeft MouthCornerSlantLeft MouthCornerPullRight
      MouthCornerSlantRight"
    negative="MouthFrownLeft MouthStretchLeft MouthFrownRight MouthStretchRight"/>
  <parameter name="v2/SmileSadLeft"
    positive="MouthCornerPullLeft MouthCornerSlantLeft"
    negative="MouthFrownLeft MouthStretchLeft"/>
  <parameter name="v2/SmileSadRight"
    positive="MouthCornerPullRight MouthCornerSlantRight"
    negative="MouthFrownRight MouthStretchRight"/>
  <parameter name="v2/TongueArchY" positive="TongueCurlUp" negative="TongueBendDown"/>
  <parameter name="v2/TongueShape" positive="TongueFlat" negative="TongueSquish"/>
  <parameter name="v2/TongueX" positive="TongueRight" negative="TongueLeft"/>
  <parameter name="v2/TongueY" positive="TongueUp" negative="TongueDown"/>
</face-table>
