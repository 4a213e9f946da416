using System;
using UnityEngine;
using UnityEngine.Events;

namespace Animblend
{
    /// <summary>The common events, for the Inspector. Each comes in the frame that shows it.</summary>
    [Serializable]
    public sealed class CharacterEvents
    {
        public UnityEvent connected = new UnityEvent();

        [Tooltip("With the text, if it is known.")]
        public UnityEvent<string> speechStarted = new UnityEvent<string>();

        public UnityEvent speechEnded = new UnityEvent();

        [Tooltip("With the id of speech or a document that has finished, been interrupted or failed.")]
        public UnityEvent<string> requestEnded = new UnityEvent<string>();

        [Tooltip("At the end of a walk.")]
        public UnityEvent arrived = new UnityEvent();

        public UnityEvent seated = new UnityEvent();
        public UnityEvent stood = new UnityEvent();

        [Tooltip("With \"left\" or \"right\", when that hand has reached its target or points at it.")]
        public UnityEvent<string> handArrived = new UnityEvent<string>();

        [Tooltip("With the name of the state.")]
        public UnityEvent<string> stateEntered = new UnityEvent<string>();

        [Tooltip("With the name of the marker, which for an animation event is its function.")]
        public UnityEvent<string> markerPassed = new UnityEvent<string>();

        [Tooltip("With the name of the cue.")]
        public UnityEvent<string> cueFinished = new UnityEvent<string>();

        internal void Raise(CharacterEvent happened)
        {
            switch ($"{happened.Name} {happened.State}")
            {
                case "speech started":
                    speechStarted.Invoke(happened.Detail);
                    break;
                case "speech ended":
                case "speech cut":
                    speechEnded.Invoke();
                    break;
                case "request finished":
                case "request interrupted":
                case "request failed":
                    requestEnded.Invoke(happened.Id);
                    break;
                case "walk arrived":
                    arrived.Invoke();
                    break;
                case "posture seated":
                    seated.Invoke();
                    break;
                case "posture standing":
                    stood.Invoke();
                    break;
                case "reach arrived":
                    handArrived.Invoke(happened.Id);
                    break;
                case "state entered":
                    stateEntered.Invoke(happened.Detail);
                    break;
                case "marker passed":
                    markerPassed.Invoke(happened.Detail);
                    break;
                case "cue finished":
                    cueFinished.Invoke(happened.Id);
                    break;
            }
        }
    }
}
