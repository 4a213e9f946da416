using UnityEngine;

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
        public Request Say(string source, string id = null)
        {
            Prepare();
            room.Report(); // It may point at something that has only just moved.
            Outcome outcome = session.NewSpeech(id);
            return session.Ask(Command("/fml").Add(source).Add(outcome.Id), outcome);
        }

        /// <summary>Speaks plain text, by the character's voice in the daemon or else by GRETA.</summary>
        public Request SayText(string text, string id = null)
        {
            Outcome outcome = session.NewSpeech(id);
            return session.Ask(Command("/say").Add(text).Add(outcome.Id), outcome);
        }

        /// <summary>Speaks a clip, with lips. Its Load Type must be Decompress On Load.</summary>
        public Request Speak(AudioClip clip, string id = null)
        {
            Prepare();
            Outcome outcome = session.NewSpeech(id);
            if (clip == null || (long)clip.samples * clip.channels > Uploads.MostSamples)
            {
                return session.Refuse(outcome, "Speak needs a clip, of at most 60 MiB as 16-bit samples");
            }
            var samples = new float[clip.samples * clip.channels];
            clip.LoadAudioData();
            return clip.GetData(samples, 0)
                ? session.Speak(outcome, samples, clip.frequency, clip.channels)
                : session.Refuse(outcome, $"the clip '{clip.name}' cannot be read: in its import settings, set " +
                    "Load Type to Decompress On Load, and turn off Load In Background");
        }

        /// <summary>Holds speech, unless it is GRETA's, until Resume.</summary>
        public void Pause() => session.Send(Command("/pause"));

        public void Resume() => session.Send(Command("/resume"));

        /// <summary>Interrupts speech and gesture, and drops waiting requests.</summary>
        public void Stop(float? fade = null) => session.Send(Command("/stop").Add(fade));

        /// <summary>Plays one of the daemon's clips or blend trees on one of its layers.</summary>
        public void Play(
            string motion, string layer = "action", MotionMode mode = MotionMode.Once, float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path(MotionVerbs[(int)mode]).Add(motion).Add(fade));

        /// <summary>Empties one of the daemon's layers.</summary>
        public void StopLayer(string layer = "action", float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/stop").Add(fade));

        /// <summary>Sets a parameter of the daemon's blend trees and state machines. A bool is 0 or 1.</summary>
        public void SetParam(string parameter, float value, float? fade = null) =>
            session.Send(Command("/param/").Name(parameter).Add(value).Add(fade));

        /// <summary>Sets a part such as "Arms" in the mask of one of the daemon's layers. See also SetWeight.</summary>
        public void SetPart(string layer, string part, float weight, float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/part/").Name(part).Add(weight).Add(fade));

        /// <summary>Sets a trigger of the daemon's state machines.</summary>
        public void SetTrigger(string trigger) => session.Send(Command("/trigger/").Name(trigger));

        /// <summary>Fades to a state of one of the daemon's machines, whatever its transitions say.</summary>
        public void EnterState(string state, string layer = "Base Layer", float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/state").Add(state).Add(fade));

        /// <summary>Sets the weight of one of the daemon's layers.</summary>
        public void SetLayerWeight(string layer, float weight, float? fade = null) =>
            session.Send(Command("/layer/").Name(layer).Path("/weight").Add(weight).Add(fade));

        /// <summary>Runs a cue of the daemon's configuration.</summary>
        public Request Cue(string cue)
        {
            Prepare();
            room.Report();
            return session.Ask(session.Command("/cue/").Name(cue), Outcome.Cue(cue));
        }

        /// <summary>Puts a note in the daemon's recording and log.</summary>
        public void Mark(string text) => Send("/mark", text ?? "");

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
            Prepare();
            root.Reset(fade, rootOwner == RootOwner.Daemon);
            room.ForgetGaze();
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
        /// <summary>Returns the character to its configured state and its home, as between two trials.</summary>
        public static void Reset(this AnimblendCharacter character, float? fade = null) =>
            character.ResetCharacter(fade);
    }
}
