// Plays the sentry through the Unity component, with as much of Unity's API as that needs.
using System;
using System.IO;
using System.Reflection;
using Statewick;
using UnityEngine;

internal static class UnityGame
{
    private static void Main()
    {
        var export = new TextAsset(File.ReadAllText("Assets/Charts/sentry.json"));
        bool sees = false;
        var rookie = new StatewickMachine { ChartFile = export, Variant = "rookie" };
        rookie.Host = new Host()
            .Query("seesPlayer", given => sees)
            .Task("walkTo", (task, given) => task.OnCancel(() => Console.WriteLine("stands still")))
            .Command("say", given => Console.WriteLine(given[0].AsString))
            .Command("callBackup", given => {})
            .Command("dealDamage", given => Console.WriteLine("deals " + given[0].AsInt));
        Tell(rookie, "Start");
        sees = true;
        foreach (float seconds in new[] { 0.25f, 0, 0.25f })
        {
            Time.deltaTime = seconds;
            Tell(rookie, "Update");
            Tell(rookie, "FixedUpdate");
        }
        Console.WriteLine(rookie.Machine.Time);
        rookie.Machine.Send("stunn");
        new Machine(rookie.Machine.Chart, rookie.Host, "bare").Send("stun");
        Tell(rookie, "OnDestroy");
        Console.WriteLine(rookie.Machine.Status);

        var lacking = new StatewickMachine { ChartFile = export, Host = new Host().Command("say", given => {}) };
        Tell(lacking, "Start");
        Tell(lacking, "Update");
        Tell(new StatewickMachine(), "Start");
    }

    private static void Tell(MonoBehaviour component, string message) =>
        component.GetType().GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(component, null);
}

namespace UnityEngine
{
    public enum RuntimeInitializeLoadType { SubsystemRegistration }

    public class Object
    {
        public string name => "Sentry";
    }

    public class MonoBehaviour : Object {}

    public class TextAsset : Object
    {
        public TextAsset(string text) { this.text = text; }

        public string text { get; }
    }

    public class Time
    {
        public static float deltaTime { get; set; }
    }

    public static class Random
    {
        public static int Range(int minInclusive, int maxExclusive) => minInclusive;
    }

    public class Debug
    {
        public static void LogError(object message) => Console.WriteLine("error: " + message);
        public static void LogError(object message, Object context) => Console.WriteLine("error, to click: " + message);
        public static void LogWarning(object message) => Console.WriteLine("warning: " + message);
        public static void LogWarning(object message, Object context) => Console.WriteLine("warning, to click: " + message);
    }

    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) {}
    }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) {}
    }

    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) {}
    }
}
