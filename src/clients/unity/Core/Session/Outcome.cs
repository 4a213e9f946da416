namespace Animblend
{
    /// <summary>The events that tell how a command is getting on.</summary>
    internal sealed class Outcome
    {
        public static readonly Outcome Walk = new Outcome("walk", "", "arrived");
        public static readonly Outcome Turn = new Outcome("turn", "", "arrived");
        public static readonly Outcome Sit = new Outcome("posture", "", "seated");
        public static readonly Outcome Stand = new Outcome("posture", "", "standing");

        readonly string name;
        readonly string success;

        Outcome(string name, string id, string success)
        {
            this.name = name;
            this.success = success;
            Id = id;
        }

        public string Id { get; }

        /// <summary>Only speech has an id of its own for each command.</summary>
        public bool IsSpeech => name == "request";

        public static Outcome Speech(string id) => new Outcome("request", id, "finished");

        public static Outcome Reach(string hand) => new Outcome("reach", hand, "arrived");

        public static Outcome Cue(string cue) => new Outcome("cue", cue, "finished");

        public static string Explain(CharacterEvent happened) =>
            happened.State == "unreachable" ? $"{happened.Detail} is out of reach" : happened.Detail;

        /// <summary>Null if the event says nothing about it.</summary>
        public RequestState? Read(CharacterEvent happened)
        {
            if (happened.Name != name || happened.Id != Id)
            {
                return null;
            }
            switch (happened.State)
            {
                case "accepted":
                    return RequestState.Accepted;
                case "started":
                    return RequestState.Started;
                case "interrupted":
                case "released":
                    return RequestState.Interrupted;
                case "failed":
                case "blocked":
                case "unreachable":
                    return RequestState.Failed;
                default:
                    return happened.State == success ? RequestState.Finished : (RequestState?)null;
            }
        }
    }
}
