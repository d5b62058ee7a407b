using System;
using System.IO;

namespace Statewick.Sample
{
    /// <summary>A tiny game. Run it in a folder that holds the exports quest-giver.json and chop-wood.json.</summary>
    internal static class Game
    {
        private static void Main()
        {
            TalkToTheQuestGiver();
            FellATree();
        }

        private static void TalkToTheQuestGiver()
        {
            Chart chart = Chart.Load(File.ReadAllText("quest-giver.json"));
            Host host = new Host().Command("say", arguments => Console.WriteLine("Giver: " + arguments[0].AsString));
            var giver = new Machine(chart, host);
            giver.OnEnter("ty", change => Console.WriteLine("You get {0} gold.", chart.Data(change.State)["reward"].AsInt));
            giver.Start();
            foreach (string name in new[] { "query", "query", "query", "received", "query" })
            {
                giver.Send(name);
            }
        }

        private static void FellATree()
        {
            var woodcutter = new Woodcutter(Chart.Load(File.ReadAllText("chop-wood.json")));
            woodcutter.Task.Start();
            woodcutter.Task.Send("TASK_STARTED");
            while (woodcutter.Task.Status == Status.Running)
            {
                woodcutter.Update(1.0 / 60);
            }
            Console.WriteLine("The task ends in {0}.", woodcutter.Task.Status == Status.Success ? "success" : "failure");
        }
    }

    internal sealed class Woodcutter
    {
        private int distance = 40;
        private int swingsLeft = 3;
        private int framesLeft;
        private TaskHandle walk;
        private TaskHandle swing;

        public Woodcutter(Chart chart)
        {
            Host host = new Host()
                            .Query("distanceSquared", arguments => distance * distance)
                            .Task("moveToTree", (task, arguments) => MoveToTree(task))
                            .Task("chopWood", (task, arguments) => ChopWood(task));
            Task = new Machine(chart, host);
        }

        public Machine Task { get; }

        public void Update(double seconds)
        {
            if (walk != null && walk.IsRunning && --distance == 10)
            {
                walk.Succeed();
            }
            if (swing != null && swing.IsRunning && --framesLeft == 0)
            {
                Land();
            }
            Task.AdvanceSeconds(seconds);
            Task.Step();
        }

        private void MoveToTree(TaskHandle task)
        {
            Console.WriteLine("The woodcutter walks to the tree.");
            walk = task;
        }

        private void ChopWood(TaskHandle task)
        {
            Console.WriteLine("Chop, at {0} ms.", Task.Time);
            swing = task;
            swing.OnCancel(() => Console.WriteLine("The axe is put away."));
            framesLeft = 60;
        }

        /// <summary>The last blow fells the tree, and the chart then cancels the swing.</summary>
        private void Land()
        {
            if (--swingsLeft == 0)
            {
                Task.Send("TREE_CHOPPED_DOWN");
            }
            else
            {
                swing.Succeed();
            }
        }
    }
}
