using System.Collections;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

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
    /// Something that the character was asked to say or do. Yield it in a coroutine, or await it, to go
    /// on when it has finished, been interrupted or failed; it always comes to one of those.
    /// </summary>
    public sealed class Request : IEnumerator
    {
        readonly TaskCompletionSource<Request> ending =
            new TaskCompletionSource<Request>(TaskCreationOptions.RunContinuationsAsynchronously);

        internal Request(Outcome outcome)
        {
            Outcome = outcome;
        }

        /// <summary>The id of the events that end it.</summary>
        public string Id => Outcome.Id;

        public RequestState State { get; private set; }

        /// <summary>Why it failed or was interrupted.</summary>
        public string Detail { get; private set; } = "";

        public bool IsDone => State >= RequestState.Finished;

        object IEnumerator.Current => null;

        internal Outcome Outcome { get; }
        internal uint Token { get; set; }

        /// <summary>The number of the first event that can be about it.</summary>
        internal long FirstEvent { get; set; }

        public TaskAwaiter<Request> GetAwaiter() => ending.Task.GetAwaiter();

        bool IEnumerator.MoveNext() => !IsDone;

        void IEnumerator.Reset() => throw new System.NotSupportedException("a request cannot be rewound");

        internal Request Enter(RequestState state, string detail)
        {
            State = state;
            Detail = detail;
            if (IsDone)
            {
                ending.TrySetResult(this);
            }
            return this;
        }
    }
}
