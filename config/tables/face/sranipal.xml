<?xml version="1.0" encoding="UTF-8"?>
<!-- SRanipal: VRCFaceTracking's v1 parameters. A value that no parameter sets takes its
     "otherwise". See docs/face-parameters.md. -->
<face-table version="1">
  <value name="Jaw_Right" otherwise="JawRight"/>
  <value name="Jaw_Left" otherwise="JawLeft"/>
  <value name="Jaw_Forward" otherwise="JawForward"/>
  <value name="Jaw_Open" otherwise="JawOpen - MouthClosed"/>
  <value name="Mouth_Ape_Shape" otherwise="MouthClosed"/>
  <value name="Mouth_Upper_Right" otherwise="MouthUpperRight"/>
  <value name="Mouth_Upper_Left" otherwise="MouthUpperLeft"/>
  <value name="Mouth_Lower_Right" otherwise="MouthLowerRight"/>
  <value name="Mouth_Lower_Left" otherwise="MouthLowerLeft"/>
  <value name="Mouth_Upper_Overturn" otherwise="0.5 * (LipFunnelUpperLeft + LipFunnelUpperRight)"/>
  <value name="Mouth_Lower_Overturn" otherwise="0.5 * (LipFunnelLowerLeft + LipFunnelLowerRight)"/>
  <value name="Mouth_Pout"
    otherwise="0.25 * (LipPuckerUpperLeft + LipPuckerUpperRight + LipPuckerLowerLeft +
      LipPuckerLowerRight)"/>
  <value name="Mouth_Smile_Right"
    otherwise="max(0.8 * MouthCornerPullRight + 0.2 * MouthCornerSlantRight, MouthDimpleRight)"/>
  <value name="Mouth_Smile_Left"
    otherwise="max(0.8 * MouthCornerPullLeft + 0.2 * MouthCornerSlantLeft, MouthDimpleLeft)"/>
  <value name="Mouth_Sad_Right"
    otherwise="max(0.5 * (MouthFrownLeft + MouthFrownRight), MouthStretchRight) - max(0.8 *
      MouthCornerPullRight + 0.2 * MouthCornerSlantRight, MouthDimpleRight)"/>
  <value name="Mouth_Sad_Left"
    otherwise="max(0.5 * (MouthFrownLeft + MouthFrownRight), MouthStretchLeft) - max(0.8 *
      MouthCornerPullLeft + 0.2 * MouthCornerSlantLeft, MouthDimpleLeft)"/>
  <value name="Cheek_Puff_Right" otherwise="CheekPuffRight"/>
  <value name="Cheek_Puff_Left" otherwise="CheekPuffLeft"/>
  <value name="Cheek_Suck" otherwise="0.5 * (CheekSuckLeft + CheekSuckRight)"/>
  <value name="Mouth_Upper_UpRight"
    otherwise="MouthUpperUpRight + (1 - LipPuckerUpperRight) * LipFunnelUpperRight"/>
  <value name="Mouth_Upper_UpLeft"
    otherwise="MouthUpperUpLeft + (1 - LipPuckerUpperLeft) * LipFunnelUpperLeft"/>
  <value name="Mouth_Lower_DownRight"
    otherwise="MouthLowerDownRight + (1 - LipPuckerLowerRight) * LipFunnelLowerRight"/>
  <value name="Mouth_Lower_DownLeft"
    otherwise="MouthLowerDownLeft + (1 - LipPuckerLowerLeft) * LipFunnelLowerLeft"/>
  <value name="Mouth_Upper_Inside" otherwise="0.5 * (LipSuckUpperLeft + LipSuckUpperRight)"/>
  <value name="Mouth_Lower_Inside" otherwise="0.5 * (LipSuckLowerLeft + LipSuckLowerRight)"/>
  <value name="Mouth_Lower_Overlay" otherwise="MouthRaiserLower"/>
  <value name="Tongue_LongStep1" otherwise="2 * TongueOut"/>
  <value name="Tongue_Left" otherwise="TongueLeft"/>
  <value name="Tongue_Right" otherwise="TongueRight"/>
  <value name="Tongue_Up" otherwise="TongueUp"/>
  <value name="Tongue_Down" otherwise="TongueDown"/>
  <value name="Tongue_Roll" otherwise="TongueRoll"/>
  <value name="Tongue_LongStep2" otherwise="2 * TongueOut - 1"/>
  <value name="Tongue_UpRight_Morph"/>
  <value name="Tongue_UpLeft_Morph"/>
  <value name="Tongue_DownRight_Morph"/>
  <value name="Tongue_DownLeft_Morph"/>

  <!-- Raw shapes. -->
  <parameter name="JawRight" positive="Jaw_Right"/>
  <parameter name="JawLeft" positive="Jaw_Left"/>
  <parameter name="JawForward" positive="Jaw_Forward"/>
  <parameter name="JawOpen" positive="Jaw_Open"/>
  <parameter name="MouthApeShape" positive="Mouth_Ape_Shape"/>
  <parameter name="MouthUpperRight" positive="Mouth_Upper_Right"/>
  <parameter name="MouthUpperLeft" positive="Mouth_Upper_Left"/>
  <parameter name="MouthLowerRight" positive="Mouth_Lower_Right"/>
  <parameter name="MouthLowerLeft" positive="Mouth_Lower_Left"/>
  <parameter name="MouthUpperOverturn" positive="Mouth_Upper_Overturn"/>
  <parameter name="MouthLowerOverturn" positive="Mouth_Lower_Overturn"/>
  <parameter name="MouthPout" positive="Mouth_Pout"/>
  <parameter name="MouthSmileRight" positive="Mouth_Smile_Right"/>
  <parameter name="MouthSmileLeft" positive="Mouth_Smile_Left"/>
  <parameter name="MouthSadRight" positive="Mouth_Sad_Right"/>
  <parameter name="MouthSadLeft" positive="Mouth_Sad_Left"/>
  <parameter name="CheekPuffRight" positive="Cheek_Puff_Right"/>
  <parameter name="CheekPuffLeft" positive="Cheek_Puff_Left"/>
  <parameter name="CheekSuck" positive="Cheek_Suck"/>
  <parameter name="MouthUpperUpRight" positive="Mouth_Upper_UpRight"/>
  <parameter name="MouthUpperUpLeft" positive="Mouth_Upper_UpLeft"/>
  <parameter name="MouthLowerDownRight" positive="Mouth_Lower_DownRight"/>
  <parameter name="MouthLowerDownLeft" positive="Mouth_Lower_DownLeft"/>
  <parameter name="MouthUpperInside" positive="Mouth_Upper_Inside"/>
  <parameter name="MouthLowerInside" positive="Mouth_Lower_Inside"/>
  <parameter name="MouthLowerOverlay" positive="Mouth_Lower_Overlay"/>
  <parameter name="TongueLongStep1" positive="Tongue_LongStep1"/>
  <parameter name="TongueLeft" positive="Tongue_Left"/>
  <parameter name="TongueRight" positive="Tongue_Right"/>
  <parameter name="TongueUp" positive="Tongue_Up"/>
  <parameter name="TongueDown" positive="Tongue_Down"/>
  <parameter name="TongueRoll" positive="Tongue_Roll"/>
  <parameter name="TongueLongStep2" positive="Tongue_LongStep2"/>
  <parameter name="TongueUpRightMorph" positive="Tongue_UpRight_Morph"/>
  <parameter name="TongueUpLeftMorph" positive="Tongue_UpLeft_Morph"/>
  <parameter name="TongueDownRightMorph" positive="Tongue_DownRight_Morph"/>
  <parameter name="TongueDownLeftMorph" positive="Tongue_DownLeft_Morph"/>

  <!-- Averaged. -->
  <parameter name="CheekPuff" positive="Cheek_Puff_Left Cheek_Puff_Right"/>
  <parameter name="MouthSmile" positive="Mouth_Smile_Left Mouth_Smile_Right"/>
  <parameter name="MouthSad" positive="Mouth_Sad_Left Mouth_Sad_Right"/>
  <parameter name="MouthUpperUp" positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"/>
  <parameter name="MouthLowerDown" positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"/>
  <parameter name="MouthLeft" positive="Mouth_Upper_Left Mouth_Lower_Left"/>
  <parameter name="MouthRight" positive="Mouth_Upper_Right Mouth_Lower_Right"/>
  <parameter name="MouthInside" positive="Mouth_Upper_Inside Mouth_Lower_Inside"/>

  <!-- Combined. -->
  <parameter name="JawX" positive="Jaw_Right" negative="Jaw_Left"/>
  <parameter name="MouthUpper" positive="Mouth_Upper_Right" negative="Mouth_Upper_Left"/>
  <parameter name="MouthLower" positive="Mouth_Lower_Right" negative="Mouth_Lower_Left"/>
  <parameter name="MouthX"
    positive="Mouth_Upper_Right Mouth_Lower_Right"
    negative="Mouth_Upper_Left Mouth_Lower_Left"/>
  <parameter name="SmileSadRight" positive="Mouth_Smile_Right" negative="Mouth_Sad_Right"/>
  <parameter name="SmileSadLeft" positive="Mouth_Smile_Left" negative="Mouth_Sad_Left"/>
  <parameter name="SmileSad"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Sad_Left Mouth_Sad_Right"/>
  <parameter name="TongueY" positive="Tongue_Up" negative="Tongue_Down"/>
  <parameter name="TongueX" positive="Tongue_Right" negative="Tongue_Left"/>
  <parameter name="PuffSuckRight" positive="Cheek_Puff_Right" negative="Cheek_Suck"/>
  <parameter name="PuffSuckLeft" positive="Cheek_Puff_Left" negative="Cheek_Suck"/>
  <parameter name="PuffSuck" positive="Cheek_Puff_Left Cheek_Puff_Right" negative="Cheek_Suck"/>
  <parameter name="JawOpenApe" positive="Jaw_Open" negative="Mouth_Ape_Shape"/>
  <parameter name="JawOpenPuff" positive="Jaw_Open" negative="Cheek_Puff_Left Cheek_Puff_Right"/>
  <parameter name="JawOpenPuffRight" positive="Jaw_Open" negative="Cheek_Puff_Right"/>
  <parameter name="JawOpenPuffLeft" positive="Jaw_Open" negative="Cheek_Puff_Left"/>
  <parameter name="JawOpenSuck" positive="Jaw_Open" negative="Cheek_Suck"/>
  <parameter name="JawOpenForward" positive="Jaw_Open" negative="Jaw_Forward"/>
  <parameter name="JawOpenOverlay" positive="Jaw_Open" negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthUpperUpRightUpperInside"
    positive="Mouth_Upper_UpRight"
    negative="Mouth_Upper_Inside"/>
  <parameter name="MouthUpperUpRightPuffRight"
    positive="Mouth_Upper_UpRight"
    negative="Cheek_Puff_Right"/>
  <parameter name="MouthUpperUpRightApe" positive="Mouth_Upper_UpRight" negative="Mouth_Ape_Shape"/>
  <parameter name="MouthUpperUpRightPout" positive="Mouth_Upper_UpRight" negative="Mouth_Pout"/>
  <parameter name="MouthUpperUpRightOverlay"
    positive="Mouth_Upper_UpRight"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthUpperUpRightSuck" positive="Mouth_Upper_UpRight" negative="Cheek_Suck"/>
  <parameter name="MouthUpperUpLeftUpperInside"
    positive="Mouth_Upper_UpLeft"
    negative="Mouth_Upper_Inside"/>
  <parameter name="MouthUpperUpLeftPuffLeft"
    positive="Mouth_Upper_UpLeft"
    negative="Cheek_Puff_Left"/>
  <parameter name="MouthUpperUpLeftApe" positive="Mouth_Upper_UpLeft" negative="Mouth_Ape_Shape"/>
  <parameter name="MouthUpperUpLeftPout" positive="Mouth_Upper_UpLeft" negative="Mouth_Pout"/>
  <parameter name="MouthUpperUpLeftOverlay"
    positive="Mouth_Upper_UpLeft"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthUpperUpLeftSuck" positive="Mouth_Upper_UpLeft" negative="Cheek_Suck"/>
  <parameter name="MouthUpperUpUpperInside"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Mouth_Upper_Inside"/>
  <parameter name="MouthUpperUpInside"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Mouth_Upper_Inside Mouth_Lower_Inside"/>
  <parameter name="MouthUpperUpPuff"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Cheek_Puff_Left Cheek_Puff_Right"/>
  <parameter name="MouthUpperUpPuffLeft"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Cheek_Puff_Left"/>
  <parameter name="MouthUpperUpPuffRight"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Cheek_Puff_Right"/>
  <parameter name="MouthUpperUpApe"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Mouth_Ape_Shape"/>
  <parameter name="MouthUpperUpPout"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Mouth_Pout"/>
  <parameter name="MouthUpperUpOverlay"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthUpperUpSuck"
    positive="Mouth_Upper_UpLeft Mouth_Upper_UpRight"
    negative="Cheek_Suck"/>
  <parameter name="MouthLowerDownRightLowerInside"
    positive="Mouth_Lower_DownRight"
    negative="Mouth_Lower_Inside"/>
  <parameter name="MouthLowerDownRightPuffRight"
    positive="Mouth_Lower_DownRight"
    negative="Cheek_Puff_Right"/>
  <parameter name="MouthLowerDownRightApe"
    positive="Mouth_Lower_DownRight"
    negative="Mouth_Ape_Shape"/>
  <parameter name="MouthLowerDownRightPout" positive="Mouth_Lower_DownRight" negative="Mouth_Pout"/>
  <parameter name="MouthLowerDownRightOverlay"
    positive="Mouth_Lower_DownRight"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthLowerDownRightSuck" positive="Mouth_Lower_DownRight" negative="Cheek_Suck"/>
  <parameter name="MouthLowerDownLeftLowerInside"
    positive="Mouth_Lower_DownLeft"
    negative="Mouth_Lower_Inside"/>
  <parameter name="MouthLowerDownLeftPuffLeft"
    positive="Mouth_Lower_DownLeft"
    negative="Cheek_Puff_Left"/>
  <parameter name="MouthLowerDownLeftApe"
    positive="Mouth_Lower_DownLeft"
    negative="Mouth_Ape_Shape"/>
  <parameter name="MouthLowerDownLeftPout" positive="Mouth_Lower_DownLeft" negative="Mouth_Pout"/>
  <parameter name="MouthLowerDownLeftOverlay"
    positive="Mouth_Lower_DownLeft"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthLowerDownLeftSuck" positive="Mouth_Lower_DownLeft" negative="Cheek_Suck"/>
  <parameter name="MouthLowerDownLowerInside"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Mouth_Lower_Inside"/>
  <parameter name="MouthLowerDownInside"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Mouth_Upper_Inside Mouth_Lower_Inside"/>
  <parameter name="MouthLowerDownPuff"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Cheek_Puff_Left Cheek_Puff_Right"/>
  <parameter name="MouthLowerDownPuffLeft"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Cheek_Puff_Left"/>
  <parameter name="MouthLowerDownPuffRight"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Cheek_Puff_Right"/>
  <parameter name="MouthLowerDownApe"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Mouth_Ape_Shape"/>
  <parameter name="MouthLowerDownPout"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Mouth_Pout"/>
  <parameter name="MouthLowerDownOverlay"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="MouthLowerDownSuck"
    positive="Mouth_Lower_DownLeft Mouth_Lower_DownRight"
    negative="Cheek_Suck"/>
  <parameter name="MouthUpperInsideOverturn"
    positive="Mouth_Upper_Inside"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="MouthLowerInsideOverturn"
    positive="Mouth_Lower_Inside"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="SmileRightUpperOverturn"
    positive="Mouth_Smile_Right"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="SmileRightLowerOverturn"
    positive="Mouth_Smile_Right"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="SmileRightOverturn"
    positive="Mouth_Smile_Right"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="SmileRightApe" positive="Mouth_Smile_Right" negative="Mouth_Ape_Shape"/>
  <parameter name="SmileRightOverlay" positive="Mouth_Smile_Right" negative="Mouth_Lower_Overlay"/>
  <parameter name="SmileRightPout" positive="Mouth_Smile_Right" negative="Mouth_Pout"/>
  <parameter name="SmileLeftUpperOverturn"
    positive="Mouth_Smile_Left"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="SmileLeftLowerOverturn"
    positive="Mouth_Smile_Left"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="SmileLeftOverturn"
    positive="Mouth_Smile_Left"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="SmileLeftApe" positive="Mouth_Smile_Left" negative="Mouth_Ape_Shape"/>
  <parameter name="SmileLeftOverlay" positive="Mouth_Smile_Left" negative="Mouth_Lower_Overlay"/>
  <parameter name="SmileLeftPout" positive="Mouth_Smile_Left" negative="Mouth_Pout"/>
  <parameter name="SmileUpperOverturn"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="SmileLowerOverturn"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="SmileOverturn"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="SmileApe"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Ape_Shape"/>
  <parameter name="SmileOverlay"
    positive="Mouth_Smile_Left Mouth_Smile_Right"
    negative="Mouth_Lower_Overlay"/>
  <parameter name="SmilePout" positive="Mouth_Smile_Left Mouth_Smile_Right" negative="Mouth_Pout"/>
  <parameter name="PuffRightUpperOverturn"
    positive="Cheek_Puff_Right"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="PuffRightLowerOverturn"
    positive="Cheek_Puff_Right"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="PuffRightOverturn"
    positive="Cheek_Puff_Right"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="PuffLeftUpperOverturn"
    positive="Cheek_Puff_Left"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="PuffLeftLowerOverturn"
    positive="Cheek_Puff_Left"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="PuffLeftOverturn"
    positive="Cheek_Puff_Left"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="PuffUpperOverturn"
    positive="Cheek_Puff_Right Cheek_Puff_Left"
    negative="Mouth_Upper_Overturn"/>
  <parameter name="PuffLowerOverturn"
    positive="Cheek_Puff_Right Cheek_Puff_Left"
    negative="Mouth_Lower_Overturn"/>
  <parameter name="PuffOverturn"
    positive="Cheek_Puff_Right Cheek_Puff_Left"
    negative="Mouth_Upper_Overturn Mouth_Lower_Overturn"/>
  <parameter name="TongueSteps">
    <ramp from="-1" to="0" drives="Tongue_LongStep1"/>
    <ramp from="0" to="1" drives="Tongue_LongStep2"/>
  </parameter>

  <!-- Eyes, and later additions. An eyelid's bits carry its widening or squeeze while the
       boolean that "widen" or "squeeze" names is true. -->
  <parameter name="LeftEyeX" positive="EyeLookInLeft" negative="EyeLookOutLeft"/>
  <parameter name="LeftEyeY" positive="EyeLookUpLeft" negative="EyeLookDownLeft"/>
  <parameter name="LeftEyeLid">
    <ramp from="1" to="0" drives="EyeClosedLeft"/>
  </parameter>
  <parameter name="LeftEyeWiden" positive="EyeWideLeft"/>
  <parameter name="LeftEyeSqueeze" positive="EyeSquintLeft"/>
  <parameter name="LeftEyeLidExpanded" widen="LeftEyeWidenToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft"/>
  </parameter>
  <parameter name="LeftEyeLidExpandedSqueeze"
    widen="LeftEyeWidenToggle"
    squeeze="LeftEyeSqueezeToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft"/>
    <ramp from="0" to="-1" drives="EyeSquintLeft"/>
  </parameter>
  <parameter name="RightEyeX" positive="EyeLookOutRight" negative="EyeLookInRight"/>
  <parameter name="RightEyeY" positive="EyeLookUpRight" negative="EyeLookDownRight"/>
  <parameter name="RightEyeLid">
    <ramp from="1" to="0" drives="EyeClosedRight"/>
  </parameter>
  <parameter name="RightEyeWiden" positive="EyeWideRight"/>
  <parameter name="RightEyeSqueeze" positive="EyeSquintRight"/>
  <parameter name="RightEyeLidExpanded" widen="RightEyeWidenToggle">
    <ramp from="0.8" to="0" drives="EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideRight"/>
  </parameter>
  <parameter name="RightEyeLidExpandedSqueeze"
    widen="RightEyeWidenToggle"
    squeeze="RightEyeSqueezeToggle">
    <ramp from="0.8" to="0" drives="EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideRight"/>
    <ramp from="0" to="-1" drives="EyeSquintRight"/>
  </parameter>
  <parameter name="EyesX"
    positive="EyeLookInLeft EyeLookOutRight"
    negative="EyeLookOutLeft EyeLookInRight"/>
  <parameter name="EyesY"
    positive="EyeLookUpLeft EyeLookUpRight"
    negative="EyeLookDownLeft EyeLookDownRight"/>
  <parameter name="CombinedEyeLid">
    <ramp from="1" to="0" drives="EyeClosedLeft EyeClosedRight"/>
  </parameter>
  <parameter name="EyeWiden" positive="EyeWideLeft EyeWideRight"/>
  <parameter name="EyesSqueeze" positive="EyeSquintLeft EyeSquintRight"/>
  <parameter name="EyesDilation">
    <ramp from="0.5" to="1" drives="EyeDilationLeft EyeDilationRight"/>
    <ramp from="0.5" to="0" drives="EyeConstrictLeft EyeConstrictRight"/>
  </parameter>
  <parameter name="EyesPupilDiameter">
    <ramp from="4" to="8" drives="EyeDilationLeft EyeDilationRight"/>
    <ramp from="4" to="2" drives="EyeConstrictLeft EyeConstrictRight"/>
  </parameter>
  <parameter name="EyeLidExpanded" widen="EyesWidenToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft EyeWideRight"/>
  </parameter>
  <parameter name="EyeLidExpandedSqueeze" widen="EyesWidenToggle" squeeze="EyesSqueezeToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft EyeWideRight"/>
    <ramp from="0" to="-1" drives="EyeSquintLeft EyeSquintRight"/>
  </parameter>
  <parameter name="CombinedEyeLidExpanded" widen="EyesWidenToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft EyeWideRight"/>
  </parameter>
  <parameter name="CombinedEyeLidExpandedSqueeze"
    widen="EyesWidenToggle"
    squeeze="EyesSqueezeToggle">
    <ramp from="0.8" to="0" drives="EyeClosedLeft EyeClosedRight"/>
    <ramp from="0.8" to="1" drives="EyeWideLeft EyeWideRight"/>
    <ramp from="0" to="-1" drives="EyeSquintLeft EyeSquintRight"/>
  </parameter>
  <parameter name="BrowsInnerUp" positive="BrowInnerUpLeft BrowInnerUpRight"/>
  <parameter name="BrowsOuterUp" positive="BrowOuterUpLeft BrowOuterUpRight"/>
  <parameter name="BrowsDown"
    positive="BrowPinchLeft BrowLowererLeft BrowPinchRight BrowLowererRight"/>
  <parameter name="EyesSquint" positive="EyeSquintLeft EyeSquintRight"/>
  <parameter name="CheeksSquint" positive="CheekSquintLeft CheekSquintRight"/>
  <parameter name="BrowDownLeft" positive="BrowPinchLeft BrowLowererLeft"/>
  <parameter name="BrowInnerUpLeft" positive="BrowInnerUpLeft"/>
  <parameter name="BrowOuterUpLeft" positive="BrowOuterUpLeft"/>
  <parameter name="EyeSquintLeft" positive="EyeSquintLeft"/>
  <parameter name="CheekSquintLeft" positive="CheekSquintLeft"/>
  <parameter name="MouthDimpleLeft" positive="MouthDimpleLeft"/>
  <parameter name="MouthPressLeft" positive="MouthPressLeft"/>
  <parameter name="MouthStretchLeft" positive="MouthStretchLeft"/>
  <parameter name="MouthTightenerLeft" positive="MouthTightenerLeft"/>
  <parameter name="NoseSneerLeft" positive="NoseSneerLeft"/>
  <parameter name="BrowDownRight" positive="BrowPinchRight BrowLowererRight"/>
  <parameter name="BrowInnerUpRight" positive="BrowInnerUpRight"/>
  <parameter name="BrowOuterUpRight" positive="BrowOuterUpRight"/>
  <parameter name="EyeSquintRight" positive="EyeSquintRight"/>
  <parameter name="CheekSquintRight" positive="CheekSquintRight"/>
  <parameter name="MouthDimpleRight" positive="MouthDimpleRight"/>
  <parameter name="MouthPressRight" positive="MouthPressRight"/>
  <parameter name="MouthStretchRight" positive="MouthStretchRight"/>
  <parameter name="MouthTightenerRight" positive="MouthTightenerRight"/>
  <parameter name="NoseSneerRight" positive="NoseSneerRight"/>
  <parameter name="MouthDimple" positive="MouthDimpleLeft MouthDimpleRight"/>
  <parameter name="MouthPress" positive="MouthPressLeft MouthPressRight"/>
  <parameter name="MouthStretch" positive="MouthStretchLeft MouthStretchRight"/>
  <parameter name="MouthTightener" positive="MouthTightenerLeft MouthTightenerRight"/>
  <parameter name="NoseSneer" positive="NoseSneerLeft NoseSneerRight"/>
  <parameter name="MouthRaiserUpper" positive="MouthRaiserUpper"/>
  <parameter name="MouthRaiserLower" positive="MouthRaiserLower"/>
</face-table>
