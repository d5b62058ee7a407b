namespace Statewick.Internal
{
    using System.Collections.Generic;
    using System.Linq;

    internal sealed class Transition : ICodeOwner
    {
        public readonly string Id;
        public readonly string[] FormerIds;
        public readonly State Source;
        public readonly State[] Targets;
        public readonly State[] Except;
        public readonly Event[] Triggers;
        public readonly Event Timer;
        public readonly bool Wildcard;
        public readonly bool First;
        public readonly bool Force;
        public readonly bool Push;
        public readonly bool Pop;
        public readonly bool Forget;
        /// <summary>Whether its delay is an `every`.</summary>
        public readonly bool Repeats;
        public readonly bool Once;
        public readonly bool Resume;
        /// <summary>Whether taking it turns it off, for a while or for good.</summary>
        public readonly bool IsRationed;
        public readonly bool SparesItsTargets;
        public readonly bool HasConditions;
        /// <summary>Its only possible move, unless that depends on a history or a stack.</summary>
        public readonly Move Move;

        public Code After;
        public Code Guard;
        public Code Weight;
        public Code Action;
        public Code Cooldown;
        /// <summary>Its place among the chart's rations, if it is rationed.</summary>
        public int Ration;
        /// <summary>Its moves, if it has more than one.</summary>
        public Recent<Move> RecentMoves;

        private readonly bool isInternal;
        private readonly string delayText;

        public Transition(Json json, State source, State[] targets, State[] except, Event[] triggers)
        {
            Id = json.Text("id");
            Source = source;
            Targets = targets;
            Except = except;
            Triggers = triggers;
            Timer = new Event(EventKind.Timer, "") { Transition = this };
            Wildcard = json.Flag("wildcard");
            First = json.Flag("first");
            Force = json.Flag("force");
            Push = json.Flag("push");
            Pop = json.Flag("pop");
            Forget = json.Flag("forget");
            FormerIds = json.Texts("formerIds");
            Repeats = json["every"] != null;
            Once = json.Flag("once");
            Resume = json.Flag("resume");
            IsRationed = Once || json["cooldown"] != null;
            SparesItsTargets = Wildcard && !json.Flag("reenter") && targets.Length > 0;
            HasConditions = Pop || IsRationed || SparesItsTargets || except.Length > 0;
            isInternal = Wildcard || json.Flag("internal");
            delayText = json[DelayKey]?.Text("text");
            if (!Pop && !Forget && !targets.Any(target => target.IsHistory))
            {
                Move = new Move { Transition = this, Targets = targets, Domain = DomainFor(targets) };
            }
        }

        public string DelayKey => Repeats ? "every" : "after";

        /// <summary>The innermost state that it does not leave on its way to these targets; null without any.</summary>
        public State DomainFor(IList<State> targets)
        {
            State domain = isInternal || Source.IsRoot ? Source : Source.Parent;
            while (!domain.IsRoot && (domain.IsParallel || !targets.All(domain.Holds)))
            {
                domain = domain.Parent;
            }
            return targets.Count > 0 ? domain : null;
        }

        /// <summary>Whether all but its guard allows it. No quiet frame changes that.</summary>
        public bool MeetsConditions(Context context) =>
            !(IsRationed && context.Ongoing.Cooldowns[Ration] > 0) &&
            CountActive(Except, context) == 0 &&
            !(SparesItsTargets && CountActive(Targets, context) == Targets.Length) &&
            !(Pop && context.Memory.StackAround(Source) == null);

        public bool IsEnabled(Context context) => (!HasConditions || MeetsConditions(context)) && (Guard == null || context.Run(Guard));

        /// <summary>"Patrol → Chase on noise"</summary>
        public string Label()
        {
            string text = Source.Path + (!Wildcard ? "" : Source.IsRoot ? "*" : "/*");
            if (Pop || Targets.Length > 0)
            {
                text += " → " + (Pop ? "(back)" : string.Join(", ", Targets.Select(target => target.Path)));
            }
            if (Triggers.Length > 0)
            {
                text += " on " + string.Join(", ", Triggers.Select(
                    trigger => trigger.Finished?.TaskFunction == null ? trigger.Name : Event.OwnDoneName));
            }
            return delayText == null ? text : $"{text} {DelayKey} {delayText}";
        }

        public string Describe() => "the transition " + Label();

        private static int CountActive(State[] states, Context context)
        {
            int count = 0;
            foreach (State state in states)
            {
                count += context.IsActive(state) ? 1 : 0;
            }
            return count;
        }
    }

    /// <summary>A transition, with where it goes this time.</summary>
    internal sealed class Move
    {
        public Transition Transition;
        public State[] Targets;
        /// <summary>Null if it leaves nothing.</summary>
        public State Domain;
        /// <summary>The owner of the stack that its `pop` or `forget` uses.</summary>
        public State Stack;
        /// <summary>What the domain follows from, if a history or a stack has a say.</summary>
        public EntryPlan Ends;
        /// <summary>What it entered the last time.</summary>
        public EntryPlan Entry;
        /// <summary>What the record that its `pop` takes has kept.</summary>
        public PausedTime[] Paused;

        public bool ConflictsWith(Move other) =>
            Domain != null && other.Domain != null && (Domain.IsOrHolds(other.Domain) || other.Domain.Holds(Domain));
    }
}
