using System;
using System.Collections.Generic;

namespace Animblend
{
    /// <summary>The character's unfinished requests, whoever made them.</summary>
    internal sealed class RequestList
    {
        readonly List<Request> open = new List<Request>();

        public bool IsEmpty => open.Count == 0;

        public void Add(Request request) => open.Add(request);

        public void Follow(CharacterEvent happened)
        {
            if (happened.Name != "request" || !Enum.TryParse(happened.State, true, out RequestState state))
            {
                return;
            }
            Request request = open.Find(known => known.Id == happened.Id);
            if (request == null)
            {
                request = new Request(happened.Id, 0);
                open.Add(request);
            }
            request.Enter(state, happened.Detail);
            open.RemoveAll(known => known.IsDone);
        }

        public void Refuse(uint token, string reason)
        {
            open.Find(known => known.Token == token)?.Enter(RequestState.Failed, reason);
            open.RemoveAll(known => known.IsDone);
        }

        public void EndAll(RequestState state, string reason)
        {
            open.ForEach(request => request.Enter(state, reason));
            open.Clear();
        }
    }
}
