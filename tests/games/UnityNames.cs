// A script as a Unity game has it, and the little of Unity's API that it needs.
using Statewick;
using UnityEngine;
using UnityEngine.UI;

public class Npc : MonoBehaviour
{
    public Text Speech;
    public Machine Machine;

    public Event OnGUI() { return Event.current; }
}

namespace UnityEngine
{
    public class MonoBehaviour {}

    public sealed class Event
    {
        public static Event current { get; set; }
    }
}

namespace UnityEngine.UI
{
    public class Text : MonoBehaviour {}
}
