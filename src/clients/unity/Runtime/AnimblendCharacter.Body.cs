using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    public enum HandSide
    {
        Right,
        Left,
    }

    public enum HandGrip
    {
        Touch,
        Shake,

        /// <summary>Palm up.</summary>
        Offer,
    }

    // The body in the room. A target is any transform, and is followed as it moves.
    public sealed partial class AnimblendCharacter
    {
        static readonly string[] HandNames = { "right", "left" };
        static readonly string[] GripNames = { "touch", "shake", "offer" };

        /// <summary>Keeps looking at a transform as it moves. Null releases the gaze.</summary>
        public void LookAt(Transform target)
        {
            Prepare();
            room.Watch(target);
        }

        public void LookAt(Vector3 point)
        {
            session.Send(Command("/look").Add(point.ToCore().Mirrored()));
            room.ForgetGaze();
        }

        /// <summary>Walks there, round solid objects. The daemon must own the root.</summary>
        public Request WalkTo(Vector3 point, float? speed = null) =>
            Move(Outcome.Walk, AddFloorPoint(Command("/walk"), point).Add(speed));

        /// <summary>Stops in front of it: 0.45 m from an object, and 0.9 m from a character.</summary>
        public Request WalkTo(Transform target, float? speed = null) =>
            Move(Outcome.Walk, CommandAbout("/walk", target)?.Add(speed));

        /// <summary>Stops `distance` metres from it.</summary>
        public Request WalkTo(Transform target, float speed, float distance) =>
            Move(Outcome.Walk, CommandAbout("/walk", target)?.Add(speed).Add(distance));

        public Request TurnTo(Vector3 point) => Move(Outcome.Turn, AddFloorPoint(Command("/turn"), point));

        public Request TurnTo(Transform target) => Move(Outcome.Turn, CommandAbout("/turn", target));

        /// <summary>Steps to a stop.</summary>
        public void Halt(float? fade = null) => session.Send(Command("/halt").Add(fade));

        /// <summary>Walks to the seat's front, which is its +Z, and sits down.</summary>
        public Request SitOn(Transform seat) => Move(Outcome.Sit, CommandAbout("/sit", seat, isSeat: true));

        public Request Stand() => session.Ask(Command("/stand"), Outcome.Stand);

        /// <summary>Brings the palm there, until ReleaseHand. It fails, still held out, if that is too far.</summary>
        public Request ReachFor(Transform target, HandSide hand = HandSide.Right, HandGrip grip = HandGrip.Touch) =>
            Act(Outcome.Reach(HandNames[(int)hand]),
                CommandAbout("/reach/" + HandNames[(int)hand], target)?.Add(GripNames[(int)grip]));

        /// <summary>Takes a tracked hand, or another character's, until ReleaseHand.</summary>
        public Request ShakeHands(Transform target, HandSide hand = HandSide.Right) =>
            ReachFor(target, hand, HandGrip.Shake);

        public Request PointAt(Transform target, HandSide hand = HandSide.Right) =>
            Act(Outcome.Reach(HandNames[(int)hand]), CommandAbout("/point/" + HandNames[(int)hand], target));

        /// <summary>Ends a reach, a handshake or pointing.</summary>
        public void ReleaseHand(HandSide hand = HandSide.Right) =>
            session.Send(Command("/reach/").Path(HandNames[(int)hand]));

        public void Nod(int? count = null) => session.Send(Command("/nod").Add(count));

        /// <summary>Puts the character there at once. At a yaw of 0 degrees it faces +Z, at 90 +X.</summary>
        public void Place(Vector3 position, float yaw = 0)
        {
            Prepare();
            root.Place(ToPlacement(position, yaw));
        }

        /// <summary>Sets where a reset puts the character, whoever asks for it.</summary>
        public void SetHome(Vector3 position, float yaw = 0)
        {
            Prepare();
            root.SetHome(ToPlacement(position, yaw));
        }

        /// <summary>The daemon's name for this character or one of its humanoid bones; else null.</summary>
        internal string NameAsTarget(Transform thing)
        {
            if (thing == transform)
            {
                return character;
            }
            string role = body?.RoleOf(thing);
            return role == null ? null : $"{character}.{role}";
        }

        static Trs ToPlacement(Vector3 position, float yaw) => new Trs(
            position.ToCore().Mirrored(), Quaternion.AngleAxis(yaw, Vector3.up).ToCore().Mirrored(),
            Numerics.Vector3.One);

        static OscMessage AddFloorPoint(OscMessage command, Vector3 point) =>
            command.Add(point.ToCore().Mirrored().X).Add(point.z);

        /// <summary>Null without a target. The daemon is told of the target first.</summary>
        OscMessage CommandAbout(string path, Transform target, bool isSeat = false)
        {
            Prepare();
            string targetName = target == null ? null : room.Introduce(target, isSeat);
            return targetName == null ? null : Command(path).Add(targetName);
        }

        Request Act(Outcome outcome, OscMessage command) => command == null
            ? session.Refuse(outcome, "a command needs a target, which was null or has been destroyed")
            : session.Ask(command, outcome);

        Request Move(Outcome outcome, OscMessage command) => rootOwner == RootOwner.Engine
            ? session.Refuse(outcome, "to walk, turn or sit, the character needs Root Owner set to Daemon")
            : Act(outcome, command);
    }
}
