using System.Collections;

namespace Animblend
{
    public enum RequestState
    {
        Sent,
        Accepted,
        Started,
        Finished,
        Interrupted,
        Failed,
    }

    /// <summary>
    /// Something that the character was asked to say. A coroutine that yields it goes on when it has
    /// finished, been interrupted or failed; it always comes to one of those.
    /// </summary>
    public sealed class Request : IEnumerator
    {
        internal Request(string id, uint token)
        {
            Id = id;
            Token = token;
        }

        public string Id { get; }
        public RequestState State { get; private set; }

        /// <summary>Why it failed or was interrupted.</summary>
        public string Detail { get; private set; } = "";

        public bool IsDone => State >= RequestState.Finished;

        object IEnumerator.Current => null;

        internal uint Token { get; }

        bool IEnumerator.MoveNext() => !IsDone;

        void IEnumerator.Reset() => throw new System.NotSupportedException("a request cannot be rewound");

        internal void Enter(RequestState state, string detail)
        {
            State = state;
            Detail = detail;
        }
    }
}
