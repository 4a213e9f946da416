using System.Collections;
using UnityEngine;

namespace Animblend.Samples
{
    /// <summary>
    /// The agent walks round the table, shakes the player's hand and sits down. Run `animblend serve`,
    /// and press Play. In VR, give it the headset's camera and a tracked hand.
    /// </summary>
    public sealed class Meeting : MonoBehaviour
    {
        public AnimblendCharacter agent;
        public Transform player;
        public Transform playerHand;
        public Transform chair;

        IEnumerator Start()
        {
            yield return new WaitUntil(() => agent.IsConnected);
            agent.LookAt(player);
            yield return agent.WalkTo(playerHand, speed: 1.3f, distance: 0.42f);
            yield return agent.ShakeHands(playerHand);
            agent.Nod();
            yield return new WaitForSeconds(1.5f);
            agent.ReleaseHand();
            yield return agent.SitOn(chair);
        }
    }
}
