using UnityEngine;

namespace Animblend
{
    // The common commands for the Inspector: a UnityEvent can call only a void method with at most one
    // argument, which is a number, a string or an object.
    public sealed partial class AnimblendCharacter
    {
        public void DoSay(string source) => Say(source);
        public void DoSayText(string text) => SayText(text);
        public void DoSpeak(AudioClip clip) => Speak(clip);
        public void DoStop() => Stop();
        public void DoPlay(string motion) => Play(motion);
        public void DoLoop(string motion) => Play(motion, mode: MotionMode.Loop);
        public void DoStopLayer(string layer) => StopLayer(layer);
        public void DoSetTrigger(string trigger) => SetTrigger(trigger);
        public void DoSwitchOn(string parameter) => SetParam(parameter, 1);
        public void DoSwitchOff(string parameter) => SetParam(parameter, 0);
        public void DoCue(string cue) => Cue(cue);
        public void DoMark(string text) => Mark(text);
        public void DoLookAt(Transform target) => LookAt(target);
        public void DoLookAway() => LookAt(null);
        public void DoWalkTo(Transform target) => WalkTo(target);
        public void DoTurnTo(Transform target) => TurnTo(target);
        public void DoHalt() => Halt();
        public void DoSitOn(Transform seat) => SitOn(seat);
        public void DoStand() => Stand();
        public void DoReachFor(Transform target) => ReachFor(target);
        public void DoShakeHands(Transform target) => ShakeHands(target);
        public void DoPointAt(Transform target) => PointAt(target);
        public void DoNod() => Nod();
        public void DoReset() => ResetCharacter(null);

        public void DoReleaseHands()
        {
            ReleaseHand(HandSide.Right);
            ReleaseHand(HandSide.Left);
        }
    }
}
