using UnityEngine;
using Numerics = System.Numerics;

namespace Animblend
{
    /// <summary>How a layer plays a motion.</summary>
    public enum MotionMode
    {
        /// <summary>Once, then it fades out.</summary>
        Once,

        Loop,

        /// <summary>Once, staying on the last frame.</summary>
        Hold,

        /// <summary>In a loop, when the present motion ends.</summary>
        Then,
    }

    // Positions and angles are Unity's. A fade is in seconds; without one the daemon takes its default.
    public sealed partial class AnimblendCharacter
    {
        static readonly string[] MotionVerbs = { "/play", "/loop", "/hold", "/then" };

        /// <summary>Plays FML or BML: the document itself, or a path on the daemon's machine.</summary>
        /// <returns>Yield it in a coroutine to wait for the end.</returns>
        public Request Say(string source, string id = null)
        {
            Prepare();
            targets.Report(sharedObjects); // It may point at something that has only just moved.
            return session.Say(source, id);
        }

        /// <summary>Interrupts speech and gesture, and drops waiting requests.</summary>
        public void Stop(float? fade = null) => session.Send(Command("/stop").Add(fade));

        /// <summary>Plays one of the daemon's clips or blend trees on one of its layers.</summary>
        public void Play(
            string motion, string layer = "action", MotionMode mode = MotionMode.Once, float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path(MotionVerbs[(int)mode]).Add(motion).Add(fade));

        /// <summary>Empties one of the daemon's layers.</summary>
        public void StopLayer(string layer = "action", float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/stop").Add(fade));

        /// <summary>Sets a parameter of the daemon's blend trees.</summary>
        public void SetParam(string parameter, float value, float? fade = null) =>
            session.Send(Command("/param/").Name(parameter).Add(value).Add(fade));

        /// <summary>Sets a part such as "Arms" in the mask of one of the daemon's layers. See also SetWeight.</summary>
        public void SetPart(string layer, string part, float weight, float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/part/").Name(part).Add(weight).Add(fade));

        /// <summary>Keeps looking at a transform as it moves. Null releases the gaze.</summary>
        public void LookAt(Transform target)
        {
            Prepare();
            targets.Watch(target);
            if (target == null)
            {
                targets.SendRelease();
            }
        }

        public void LookAt(Vector3 point)
        {
            Prepare();
            targets.Watch(null);
            targets.SendLook(point);
        }

        /// <summary>Walks there and stops. The daemon must own the root.</summary>
        public void WalkTo(Vector3 point, float? speed = null)
        {
            if (rootOwner == RootOwner.Engine)
            {
                session.Report("WalkTo needs Root Owner set to Daemon");
                return;
            }
            Numerics.Vector3 goal = point.ToCore().Mirrored();
            session.Send(Command("/walk").Add(goal.X).Add(goal.Z).Add(speed));
        }

        /// <summary>Puts the character there at once. At a yaw of 0 degrees it faces +Z, at 90 +X.</summary>
        public void Place(Vector3 position, float yaw = 0)
        {
            Prepare();
            root.Put(position.ToCore().Mirrored(), Quaternion.AngleAxis(yaw, Vector3.up).ToCore().Mirrored());
            root.SendPlacement();
        }

        /// <summary>Sends any OSC command unconverted. Its arguments are strings and numbers.</summary>
        public void Send(string address, params object[] arguments)
        {
            Prepare();
            OscMessage command = session.Command(address);
            foreach (object argument in arguments)
            {
                command = argument is string text
                    ? command.Add(text)
                    : command.Add(System.Convert.ToSingle(argument, System.Globalization.CultureInfo.InvariantCulture));
            }
            session.Send(command);
        }

        internal void ResetCharacter(float? fade)
        {
            session.Send(Command("/reset").Add(fade));
            targets.Watch(null);
            targets.Forget();
            root.Forget();
            if (rootOwner == RootOwner.Daemon && placeOnConnect)
            {
                root.PutHome();
                root.SendPlacement();
            }
        }

        OscMessage Command(string path)
        {
            Prepare();
            return session.CharacterCommand(path);
        }
    }

    /// <summary>Unity's editor would call a method named Reset on the component itself, so it stands here.</summary>
    public static class AnimblendCharacterExtensions
    {
        /// <summary>Returns the character to its configured state and its first place, as between two trials.</summary>
        public static void Reset(this AnimblendCharacter character, float? fade = null) =>
            character.ResetCharacter(fade);
    }
}
