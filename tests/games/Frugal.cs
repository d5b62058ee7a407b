// Prints the bytes that the C# runtime allocates for each kind of call, once it has warmed up.
using System;
using System.IO;
using Statewick;

internal static class Frugal
{
    private static void Main()
    {
        var host = new Host().Query("distance", given => 20.0);
        foreach (string command in new[] { "wander", "approach", "retreat", "strike", "anim", "despawn" })
        {
            host.Command(command, given => {});
        }
        var enemy = new Machine(Chart.Load(File.ReadAllText("enemy.json")), host);
        var npc = new Machine(Chart.Load(File.ReadAllText("npc.json")));
        string[] events = File.ReadAllLines("events.txt");
        var hit = new Values { { "damage", 1 } };
        npc.Start();
        Measure("Send", round => npc.Send(events[round * 7 % 11 % events.Length]));
        Measure("Can", round => npc.Can(events[round % events.Length]));
        Measure("a life", round =>
        {
            enemy.Reset();
            enemy.Start();
            for (int frame = 0; enemy.Status == Status.Running; ++frame)
            {
                enemy.Advance(16 + frame % 2);
                hit["damage"] = 1 + frame % 3;
                if (frame % 100 == 99 && enemy.Can("hit", hit))
                {
                    enemy.Send("hit", hit);
                }
            }
        });
        Measure("a string", round => GC.KeepAlive(round.ToString()));
    }

    private static void Measure(string name, Action<int> call)
    {
        long allocated = 0;
        for (int round = 0; round < 400; ++round)
        {
            allocated = round == 200 ? GC.GetAllocatedBytesForCurrentThread() : allocated;
            call(round);
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        Console.WriteLine(name + ": " + (allocated == 0 ? "nothing" : "something"));
    }
}
