using System.Collections.Generic;

namespace Animblend
{
    /// <summary>The unfinished requests: our own, and the character's speech whoever asked for it.</summary>
    internal sealed class RequestList
    {
        readonly List<Request> open = new List<Request>();

        public bool HasSpeech => open.Exists(request => request.Outcome.IsSpeech);

        /// <summary>The end of the walk that a walk replaces comes before its answer, and is not its own.</summary>
        public void Add(Request request)
        {
            request.FirstEvent = request.Outcome.IsSpeech ? 0 : long.MaxValue;
            open.Add(request);
        }

        public void Accept(uint token, long nextEvent)
        {
            Request request = open.Find(known => known.Token == token);
            if (request != null && !request.Outcome.IsSpeech)
            {
                request.FirstEvent = nextEvent;
                request.Enter(RequestState.Accepted, "");
            }
        }

        public void Refuse(uint token, string reason)
        {
            open.Find(known => known.Token == token)?.Enter(RequestState.Failed, reason);
            open.RemoveAll(known => known.IsDone);
        }

        public void Follow(CharacterEvent happened)
        {
            if (happened.Name == "request" && !open.Exists(known => known.Outcome.IsSpeech && known.Id == happened.Id))
            {
                var foreign = new Request(Outcome.Speech(happened.Id));
                if (foreign.Outcome.Read(happened).HasValue)
                {
                    open.Add(foreign);
                }
            }
            // The oldest, since a document's id may be used again while it is still open.
            Request subject = open.Find(known =>
                happened.Number >= known.FirstEvent && known.Outcome.Read(happened).HasValue);
            subject?.Enter(subject.Outcome.Read(happened).Value, Outcome.Explain(happened));
            open.RemoveAll(known => known.IsDone);
        }

        public void EndAll(RequestState state, string reason)
        {
            open.ForEach(request => request.Enter(state, reason));
            open.Clear();
        }
    }
}
