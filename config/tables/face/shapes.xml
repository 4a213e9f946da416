<?xml version="1.0" encoding="UTF-8"?>
<!-- The avatar's shapes and bones as formulas of face values. Names match in any spelling. Each
     value is shown by the first group that can. See docs/face-parameters.md. -->
<face-table version="1">
  <!-- "right" and "up" are the tangents of the angles. -->
  <group name="eye bones">
    <bone name="leftEye"
      right="EyeLookInLeft - EyeLookOutLeft"
      up="EyeLookUpLeft - EyeLookDownLeft"/>
    <bone name="rightEye"
      right="EyeLookOutRight - EyeLookInRight"
      up="EyeLookUpRight - EyeLookDownRight"/>
  </group>
  <!-- An avatar that also has ARKit's shapes uses those, as GRETA does. -->
  <group name="SRanipal lips"
    needs="Mouth_Ape_Shape|Mouth_Pout|Mouth_Lower_Overlay|Mouth_Upper_Overturn|Tongue_LongStep1"
    unless="mouthFunnel">
    <shape name="Jaw_Right" value="Jaw_Right"/>
    <shape name="Jaw_Left" value="Jaw_Left"/>
    <shape name="Jaw_Forward" value="Jaw_Forward"/>
    <shape name="Jaw_Open" value="Jaw_Open"/>
    <shape name="Mouth_Ape_Shape" value="Mouth_Ape_Shape"/>
    <shape name="Mouth_Upper_Right" value="Mouth_Upper_Right"/>
    <shape name="Mouth_Upper_Left" value="Mouth_Upper_Left"/>
    <shape name="Mouth_Lower_Right" value="Mouth_Lower_Right"/>
    <shape name="Mouth_Lower_Left" value="Mouth_Lower_Left"/>
    <shape name="Mouth_Upper_Overturn" value="Mouth_Upper_Overturn"/>
    <shape name="Mouth_Lower_Overturn" value="Mouth_Lower_Overturn"/>
    <shape name="Mouth_Pout" value="Mouth_Pout"/>
    <shape name="Mouth_Smile_Right" value="Mouth_Smile_Right"/>
    <shape name="Mouth_Smile_Left" value="Mouth_Smile_Left"/>
    <shape name="Mouth_Sad_Right" value="Mouth_Sad_Right"/>
    <shape name="Mouth_Sad_Left" value="Mouth_Sad_Left"/>
    <shape name="Cheek_Puff_Right" value="Cheek_Puff_Right"/>
    <shape name="Cheek_Puff_Left" value="Cheek_Puff_Left"/>
    <shape name="Cheek_Suck" value="Cheek_Suck"/>
    <shape name="Mouth_Upper_UpRight" value="Mouth_Upper_UpRight"/>
    <shape name="Mouth_Upper_UpLeft" value="Mouth_Upper_UpLeft"/>
    <shape name="Mouth_Lower_DownRight" value="Mouth_Lower_DownRight"/>
    <shape name="Mouth_Lower_DownLeft" value="Mouth_Lower_DownLeft"/>
    <shape name="Mouth_Upper_Inside" value="Mouth_Upper_Inside"/>
    <shape name="Mouth_Lower_Inside" value="Mouth_Lower_Inside"/>
    <shape name="Mouth_Lower_Overlay" value="Mouth_Lower_Overlay"/>
    <shape name="Tongue_LongStep1" value="Tongue_LongStep1"/>
    <shape name="Tongue_Left" value="Tongue_Left"/>
    <shape name="Tongue_Right" value="Tongue_Right"/>
    <shape name="Tongue_Up" value="Tongue_Up"/>
    <shape name="Tongue_Down" value="Tongue_Down"/>
    <shape name="Tongue_Roll" value="Tongue_Roll"/>
    <shape name="Tongue_LongStep2" value="Tongue_LongStep2"/>
    <shape name="Tongue_UpRight_Morph" value="Tongue_UpRight_Morph"/>
    <shape name="Tongue_UpLeft_Morph" value="Tongue_UpLeft_Morph"/>
    <shape name="Tongue_DownRight_Morph" value="Tongue_DownRight_Morph"/>
    <shape name="Tongue_DownLeft_Morph" value="Tongue_DownLeft_Morph"/>
  </group>
  <group name="Unified Expressions, with SRanipal eyes">
    <shape name="EyeClosedLeft" value="EyeClosedLeft"/>
    <shape name="EyeClosedRight" value="EyeClosedRight"/>
    <shape name="EyeLookInLeft|Eye_Left_Right" value="EyeLookInLeft"/>
    <shape name="EyeLookInRight|Eye_Right_Left" value="EyeLookInRight"/>
    <shape name="EyeLookOutLeft|Eye_Left_Left" value="EyeLookOutLeft"/>
    <shape name="EyeLookOutRight|Eye_Right_Right" value="EyeLookOutRight"/>
    <shape name="EyeLookUpLeft|Eye_Left_Up" value="EyeLookUpLeft"/>
    <shape name="EyeLookUpRight|Eye_Right_Up" value="EyeLookUpRight"/>
    <shape name="EyeLookDownLeft|Eye_Left_Down" value="EyeLookDownLeft"/>
    <shape name="EyeLookDownRight|Eye_Right_Down" value="EyeLookDownRight"/>
    <shape name="EyeDilationLeft" value="EyeDilationLeft"/>
    <shape name="EyeDilationRight" value="EyeDilationRight"/>
    <shape name="EyeConstrictLeft" value="EyeConstrictLeft"/>
    <shape name="EyeConstrictRight" value="EyeConstrictRight"/>
    <shape name="EyeSquintRight|Eye_Right_Squeeze" value="EyeSquintRight"/>
    <shape name="EyeSquintLeft|Eye_Left_Squeeze" value="EyeSquintLeft"/>
    <shape name="EyeWideRight" value="EyeWideRight"/>
    <shape name="EyeWideLeft" value="EyeWideLeft"/>
    <shape name="BrowPinchRight" value="BrowPinchRight"/>
    <shape name="BrowPinchLeft" value="BrowPinchLeft"/>
    <shape name="BrowLowererRight" value="BrowLowererRight"/>
    <shape name="BrowLowererLeft" value="BrowLowererLeft"/>
    <shape name="BrowInnerUpRight" value="BrowInnerUpRight"/>
    <shape name="BrowInnerUpLeft" value="BrowInnerUpLeft"/>
    <shape name="BrowOuterUpRight" value="BrowOuterUpRight"/>
    <shape name="BrowOuterUpLeft" value="BrowOuterUpLeft"/>
    <shape name="NasalDilationRight" value="NasalDilationRight"/>
    <shape name="NasalDilationLeft" value="NasalDilationLeft"/>
    <shape name="NasalConstrictRight" value="NasalConstrictRight"/>
    <shape name="NasalConstrictLeft" value="NasalConstrictLeft"/>
    <shape name="CheekSquintRight" value="CheekSquintRight"/>
    <shape name="CheekSquintLeft" value="CheekSquintLeft"/>
    <shape name="CheekPuffRight" value="CheekPuffRight"/>
    <shape name="CheekPuffLeft" value="CheekPuffLeft"/>
    <shape name="CheekSuckRight" value="CheekSuckRight"/>
    <shape name="CheekSuckLeft" value="CheekSuckLeft"/>
    <shape name="JawOpen" value="JawOpen"/>
    <shape name="JawRight" value="JawRight"/>
    <shape name="JawLeft" value="JawLeft"/>
    <shape name="JawForward" value="JawForward"/>
    <shape name="JawBackward" value="JawBackward"/>
    <shape name="JawClench" value="JawClench"/>
    <shape name="JawMandibleRaise" value="JawMandibleRaise"/>
    <shape name="MouthClosed" value="MouthClosed"/>
    <shape name="LipSuckUpperRight" value="LipSuckUpperRight"/>
    <shape name="LipSuckUpperLeft" value="LipSuckUpperLeft"/>
    <shape name="LipSuckLowerRight" value="LipSuckLowerRight"/>
    <shape name="LipSuckLowerLeft" value="LipSuckLowerLeft"/>
    <shape name="LipSuckCornerRight" value="LipSuckCornerRight"/>
    <shape name="LipSuckCornerLeft" value="LipSuckCornerLeft"/>
    <shape name="LipFunnelUpperRight" value="LipFunnelUpperRight"/>
    <shape name="LipFunnelUpperLeft" value="LipFunnelUpperLeft"/>
    <shape name="LipFunnelLowerRight" value="LipFunnelLowerRight"/>
    <shape name="LipFunnelLowerLeft" value="LipFunnelLowerLeft"/>
    <shape name="LipPuckerUpperRight" value="LipPuckerUpperRight"/>
    <shape name="LipPuckerUpperLeft" value="LipPuckerUpperLeft"/>
    <shape name="LipPuckerLowerRight" value="LipPuckerLowerRight"/>
    <shape name="LipPuckerLowerLeft" value="LipPuckerLowerLeft"/>
    <shape name="MouthUpperUpRight" value="MouthUpperUpRight"/>
    <shape name="MouthUpperUpLeft" value="MouthUpperUpLeft"/>
    <shape name="MouthUpperDeepenRight" value="MouthUpperDeepenRight"/>
    <shape name="MouthUpperDeepenLeft" value="MouthUpperDeepenLeft"/>
    <shape name="NoseSneerRight" value="NoseSneerRight"/>
    <shape name="NoseSneerLeft" value="NoseSneerLeft"/>
    <shape name="MouthLowerDownRight" value="MouthLowerDownRight"/>
    <shape name="MouthLowerDownLeft" value="MouthLowerDownLeft"/>
    <shape name="MouthUpperRight" value="MouthUpperRight"/>
    <shape name="MouthUpperLeft" value="MouthUpperLeft"/>
    <shape name="MouthLowerRight" value="MouthLowerRight"/>
    <shape name="MouthLowerLeft" value="MouthLowerLeft"/>
    <shape name="MouthCornerPullRight" value="MouthCornerPullRight"/>
    <shape name="MouthCornerPullLeft" value="MouthCornerPullLeft"/>
    <shape name="MouthCornerSlantRight" value="MouthCornerSlantRight"/>
    <shape name="MouthCornerSlantLeft" value="MouthCornerSlantLeft"/>
    <shape name="MouthFrownRight" value="MouthFrownRight"/>
    <shape name="MouthFrownLeft" value="MouthFrownLeft"/>
    <shape name="MouthStretchRight" value="MouthStretchRight"/>
    <shape name="MouthStretchLeft" value="MouthStretchLeft"/>
    <shape name="MouthDimpleRight" value="MouthDimpleRight"/>
    <shape name="MouthDimpleLeft" value="MouthDimpleLeft"/>
    <shape name="MouthRaiserUpper" value="MouthRaiserUpper"/>
    <shape name="MouthRaiserLower" value="MouthRaiserLower"/>
    <shape name="MouthPressRight" value="MouthPressRight"/>
    <shape name="MouthPressLeft" value="MouthPressLeft"/>
    <shape name="MouthTightenerRight" value="MouthTightenerRight"/>
    <shape name="MouthTightenerLeft" value="MouthTightenerLeft"/>
    <shape name="TongueOut" value="TongueOut"/>
    <shape name="TongueUp" value="TongueUp"/>
    <shape name="TongueDown" value="TongueDown"/>
    <shape name="TongueRight" value="TongueRight"/>
    <shape name="TongueLeft" value="TongueLeft"/>
    <shape name="TongueRoll" value="TongueRoll"/>
    <shape name="TongueBendDown" value="TongueBendDown"/>
    <shape name="TongueCurlUp" value="TongueCurlUp"/>
    <shape name="TongueSquish" value="TongueSquish"/>
    <shape name="TongueFlat" value="TongueFlat"/>
    <shape name="TongueTwistRight" value="TongueTwistRight"/>
    <shape name="TongueTwistLeft" value="TongueTwistLeft"/>
    <shape name="SoftPalateClose" value="SoftPalateClose"/>
    <shape name="ThroatSwallow" value="ThroatSwallow"/>
    <shape name="NeckFlexRight" value="NeckFlexRight"/>
    <shape name="NeckFlexLeft" value="NeckFlexLeft"/>
  </group>
  <!-- The other ARKit names are those above, in another spelling. -->
  <group name="ARKit">
    <shape name="browDownLeft" value="0.75 * BrowLowererLeft + 0.25 * BrowPinchLeft"/>
    <shape name="browDownRight" value="0.75 * BrowLowererRight + 0.25 * BrowPinchRight"/>
    <shape name="browInnerUp" value="0.5 * (BrowInnerUpLeft + BrowInnerUpRight)"/>
    <shape name="cheekPuff" value="0.5 * (CheekPuffLeft + CheekPuffRight)"/>
    <shape name="eyeBlinkLeft" value="EyeClosedLeft"/>
    <shape name="eyeBlinkRight" value="EyeClosedRight"/>
    <shape name="mouthClose" value="MouthClosed"/>
    <shape name="mouthFunnel"
      value="0.25 * (LipFunnelUpperLeft + LipFunnelUpperRight + LipFunnelLowerLeft +
        LipFunnelLowerRight)"/>
    <shape name="mouthLeft" value="0.5 * (MouthUpperLeft + MouthLowerLeft)"/>
    <shape name="mouthPucker"
      value="0.25 * (LipPuckerUpperLeft + LipPuckerUpperRight + LipPuckerLowerLeft +
        LipPuckerLowerRight)"/>
    <shape name="mouthRight" value="0.5 * (MouthUpperRight + MouthLowerRight)"/>
    <shape name="mouthRollLower" value="0.5 * (LipSuckLowerLeft + LipSuckLowerRight)"/>
    <shape name="mouthRollUpper" value="0.5 * (LipSuckUpperLeft + LipSuckUpperRight)"/>
    <shape name="mouthShrugLower" value="MouthRaiserLower"/>
    <shape name="mouthShrugUpper" value="MouthRaiserUpper"/>
    <shape name="mouthSmileLeft" value="0.8 * MouthCornerPullLeft + 0.2 * MouthCornerSlantLeft"/>
    <shape name="mouthSmileRight" value="0.8 * MouthCornerPullRight + 0.2 * MouthCornerSlantRight"/>
  </group>
  <group name="Unified Expressions, blended">
    <shape name="BrowUpLeft" value="0.6 * BrowOuterUpLeft + 0.4 * BrowInnerUpLeft"/>
    <shape name="BrowUpRight" value="0.6 * BrowOuterUpRight + 0.4 * BrowInnerUpRight"/>
    <shape name="MouthSadLeft" value="max(MouthFrownLeft, MouthStretchLeft)"/>
    <shape name="MouthSadRight" value="max(MouthFrownRight, MouthStretchRight)"/>
    <shape name="LipFunnelUpper" value="0.5 * (LipFunnelUpperLeft + LipFunnelUpperRight)"/>
    <shape name="LipFunnelLower" value="0.5 * (LipFunnelLowerLeft + LipFunnelLowerRight)"/>
    <shape name="LipPuckerUpper" value="0.5 * (LipPuckerUpperLeft + LipPuckerUpperRight)"/>
    <shape name="LipPuckerLower" value="0.5 * (LipPuckerLowerLeft + LipPuckerLowerRight)"/>
    <shape name="LipSuckUpper" value="0.5 * (LipSuckUpperLeft + LipSuckUpperRight)"/>
    <shape name="LipSuckLower" value="0.5 * (LipSuckLowerLeft + LipSuckLowerRight)"/>
  </group>
  <group name="Unified Expressions, both sides in one">
    <shape name="EyeClosed" value="0.5 * (EyeClosedLeft + EyeClosedRight)"/>
    <shape name="EyeWide" value="0.5 * (EyeWideLeft + EyeWideRight)"/>
    <shape name="EyeSquint" value="0.5 * (EyeSquintLeft + EyeSquintRight)"/>
    <shape name="EyeDilation" value="0.5 * (EyeDilationLeft + EyeDilationRight)"/>
    <shape name="EyeConstrict" value="0.5 * (EyeConstrictLeft + EyeConstrictRight)"/>
    <shape name="BrowOuterUp" value="0.5 * (BrowOuterUpLeft + BrowOuterUpRight)"/>
    <shape name="CheekSquint" value="0.5 * (CheekSquintLeft + CheekSquintRight)"/>
    <shape name="CheekSuck" value="0.5 * (CheekSuckLeft + CheekSuckRight)"/>
    <shape name="NoseSneer" value="0.5 * (NoseSneerLeft + NoseSneerRight)"/>
    <shape name="NasalDilation" value="0.5 * (NasalDilationLeft + NasalDilationRight)"/>
    <shape name="NasalConstrict" value="0.5 * (NasalConstrictLeft + NasalConstrictRight)"/>
    <shape name="MouthUpperUp" value="0.5 * (MouthUpperUpLeft + MouthUpperUpRight)"/>
    <shape name="MouthLowerDown" value="0.5 * (MouthLowerDownLeft + MouthLowerDownRight)"/>
    <shape name="MouthStretch" value="0.5 * (MouthStretchLeft + MouthStretchRight)"/>
    <shape name="MouthDimple" value="0.5 * (MouthDimpleLeft + MouthDimpleRight)"/>
    <shape name="MouthPress" value="0.5 * (MouthPressLeft + MouthPressRight)"/>
    <shape name="MouthTightener" value="0.5 * (MouthTightenerLeft + MouthTightenerRight)"/>
    <shape name="BrowDown"
      value="0.5 * (0.75 * BrowLowererLeft + 0.25 * BrowPinchLeft + 0.75 * BrowLowererRight +
        0.25 * BrowPinchRight)"/>
    <shape name="LipFunnel"
      value="0.25 * (LipFunnelUpperLeft + LipFunnelUpperRight + LipFunnelLowerLeft +
        LipFunnelLowerRight)"/>
    <shape name="LipPucker"
      value="0.25 * (LipPuckerUpperLeft + LipPuckerUpperRight + LipPuckerLowerLeft +
        LipPuckerLowerRight)"/>
    <shape name="LipSuck"
      value="0.25 * (LipSuckUpperLeft + LipSuckUpperRight + LipSuckLowerLeft +
        LipSuckLowerRight)"/>
    <shape name="MouthSmile"
      value="0.5 * (0.8 * MouthCornerPullLeft + 0.2 * MouthCornerSlantLeft + 0.8 *
        MouthCornerPullRight + 0.2 * MouthCornerSlantRight)"/>
    <shape name="MouthSad"
      value="0.5 * (max(MouthFrownLeft, MouthStretchLeft) + max(MouthFrownRight,
        MouthStretchRight))"/>
  </group>
  <group name="VRM">
    <shape name="blinkLeft" value="EyeClosedLeft"/>
    <shape name="blinkRight" value="EyeClosedRight"/>
    <shape name="lookLeft" value="0.5 * (EyeLookOutLeft + EyeLookInRight)"/>
    <shape name="lookRight" value="0.5 * (EyeLookInLeft + EyeLookOutRight)"/>
    <shape name="lookUp" value="0.5 * (EyeLookUpLeft + EyeLookUpRight)"/>
    <shape name="lookDown" value="0.5 * (EyeLookDownLeft + EyeLookDownRight)"/>
    <shape name="aa|Fcl_MTH_A|あ|A|viseme_aa|v_aa|mouthOpen" value="JawOpen - MouthClosed"/>
    <shape name="oh|Fcl_MTH_O|お|O|viseme_O|v_oh"
      value="0.25 * (LipFunnelUpperLeft + LipFunnelUpperRight + LipFunnelLowerLeft +
        LipFunnelLowerRight)"/>
    <shape name="ou|Fcl_MTH_U|う|U|viseme_U|v_ou"
      value="0.25 * (LipPuckerUpperLeft + LipPuckerUpperRight + LipPuckerLowerLeft +
        LipPuckerLowerRight)"/>
    <shape name="ih|Fcl_MTH_I|い|I|viseme_I|v_ih"
      value="0.5 * (MouthStretchLeft + MouthStretchRight)"/>
    <shape name="happy|joy" value="0.5 * (MouthCornerPullLeft + MouthCornerPullRight)"/>
    <shape name="sad|sorrow" value="0.5 * (MouthFrownLeft + MouthFrownRight)"/>
    <shape name="angry" value="0.5 * (BrowLowererLeft + BrowLowererRight)"/>
    <shape name="surprised" value="0.5 * (BrowOuterUpLeft + BrowOuterUpRight)"/>
  </group>
  <group name="one blink shape">
    <shape name="blink|eyesClosed|まばたき" value="0.5 * (EyeClosedLeft + EyeClosedRight)"/>
  </group>
  <group name="the jaw bone">
    <bone name="jaw" right="0.12 * (JawRight - JawLeft)" up="0 - 0.4 * JawOpen"/>
  </group>
</face-table>
