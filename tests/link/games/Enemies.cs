// The game of README.md.
using System;
using System.IO;
using System.Linq;
using System.Threading;
using Statewick;

internal static class Enemies
{
    private static void Main()
    {
        var link = new StatewickLink("Enemies", port: int.Parse(Environment.GetEnvironmentVariable("STATEWICK_PORT")),
                                     token: Environment.GetEnvironmentVariable("STATEWICK_TOKEN"),
                                     onPause: isPaused => Console.WriteLine(isPaused ? "paused" : "resumed"));
        Chart chart = Chart.Load(File.ReadAllText("enemy.json"));
        var machines = new[] { "e1", "e2", "e3" }.Select(self => Spawn(chart, self)).ToList();
        for (int frames = 0; ; Thread.Sleep(16))
        {
            link.Poll();
            if (!link.IsPaused)
            {
                machines.ForEach(machine => machine.Advance(16));
                if (++frames % 10 == 0)
                {
                    Console.WriteLine("frame");
                }
            }
        }
    }

    private static Machine Spawn(Chart chart, string self)
    {
        Host host = new Host()
            .Query("distance", arguments => 999)
            .Command("anim", arguments => Console.WriteLine($"{self} anim {arguments[0].AsString}"));
        foreach (string name in new[] { "wander", "approach", "retreat", "strike", "despawn" })
        {
            host.Command(name, arguments => {});
        }
        var machine = new Machine(chart, host, self);
        machine.OnEnter("Alert", change => Console.WriteLine(self + " is alert"));
        machine.Start();
        return machine;
    }
}
