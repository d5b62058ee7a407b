using System;
using System.Diagnostics;
using System.IO;

namespace Statewick.Bench
{
    /// <summary>A contender of compare.mjs.</summary>
    internal static class Npc
    {
        private const int Slices = 10;

        private static void Main()
        {
            string[] events = Array.ConvertAll(File.ReadAllLines("events.txt"), string.Intern);
            var machine = new Machine(Chart.Load(File.ReadAllText("npc.json")), new Host());
            machine.Start();
            Feed(machine, events, 0, events.Length);
            Console.WriteLine(machine.Get("sum").AsInt);
            int count = events.Length / Slices;
            for (int slice = 0; slice < Slices; ++slice)
            {
                Stopwatch watch = Stopwatch.StartNew();
                Feed(machine, events, slice * count, count);
                Console.WriteLine((long)(watch.Elapsed.TotalMilliseconds * 1e6 / count));
            }
        }

        private static void Feed(Machine machine, string[] events, int from, int count)
        {
            for (int position = from; position < from + count; ++position)
            {
                machine.Send(events[position]);
            }
        }
    }
}
