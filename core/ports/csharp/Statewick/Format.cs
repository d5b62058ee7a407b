namespace Statewick.Internal
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    /// <summary>The shape of an export or of a save. A program wrote it, so any departure means damage.</summary>
    internal sealed class Format
    {
        /// <summary>The largest time that every runtime can hold exactly.</summary>
        public const long EndOfTime = 1L << 53;
        public const int Version = 2;

        public static readonly Format Export = new Format("export", "statewickEngine", "export the chart again");
        public static readonly Format Save = new Format("save", "statewickSave", "restore another one");
        public static readonly string[] StatusWords = { "not started", "running", "success", "failure" };

        /// <summary>A key that ends in `?` may be absent, and a shape that ends in `[]` is a list.</summary>
        private static readonly Dictionary<string, Dictionary<string, string>> Objects = Describe(
            @"export statewickEngine:version id:text name:text pacing:pacing tickEvery:count openEvents:flag
                variables:field[] constants:constant[] params:field[] events:event[] host:function[]
                guards:named[] actions:named[] states:state[] transitions:transition[] rules:rule[] checksum?:count
                enums?:enum[] alarms?:alarm[] variants?:variant[]",
            "enum name:text values:item[]",
            "item name:text id?:text",
            "field name:text type:type id?:text value?:any min?:any max?:any enum?:count input?:input translate?:flag formerIds?:text[]",
            "constant name:text type:type value:any enum?:count",
            "event name:text params:field[] private?:flag id?:text",
            "function name:text params:field[] returns?:field task?:flag canFail?:flag changes?:count[]",
            "named name:text code:code",
            "code text:text tree:any",
            @"state id:text name:text parent:int kind?:kind outcome?:outcome initial?:count[] entry?:code
                exit?:code tick?:code leaveIf?:code data?:any task?:code timed?:flag rests?:flag formerIds?:text[]",
            @"transition id:text from:count except?:count[] to?:count[] on?:any[] after?:code if?:code
                weight?:code do?:code wildcard?:flag first?:flag internal?:flag reenter?:flag force?:flag
                push?:flag pop?:flag forget?:flag cost?:number every?:code cooldown?:code once?:flag resume?:flag
                formerIds?:text[]",
            "rule kind:promise condition?:code event?:text note?:text scope?:count",
            "alarm source:count state:count at:int",
            "variant name:text constants:override[] variables:override[] alarms:alarm[]",
            "override index:count value:any",
            @"save statewickSave:version chart:text name?:text status:status time:time random:random
                active:id[] history:memory[] stacks:memory[] variables:saved[] queue:waiting[]
                timers:waiting[] spentTimers:waiting[] paths?:any carry?:fraction cooldowns?:countdown[] clocks?:clock[]
                finishedTasks?:id[]",
            "memory owner?:text states:id[] paused?:clock[]",
            "clock state:text elapsed:time timers?:countdown[]",
            "countdown transition:text left?:count",
            "saved id?:text name:text type:type value?:any valueId?:text",
            "result task:id failed?:flag sender?:agent",
            "timer transition:id source?:text sender?:agent left?:count",
            "message event:id eventId?:text params?:saved[] sender?:agent label?:text to?:agent left?:count");

        private static readonly Dictionary<string, Predicate<Json>> Scalars = new Dictionary<string, Predicate<Json>> {
            ["any"] = json => true,
            ["text"] = json => json.IsString,
            ["id"] = json => !string.IsNullOrEmpty(json.AsString),
            ["agent"] = json => json.IsString || json.IsNull,
            ["flag"] = json => json.IsBool,
            ["number"] = json => json.IsNumber,
            ["int"] = json => json.IsWhole(int.MinValue, int.MaxValue),
            ["version"] = json => json.IsWhole(1, Version),
            ["fraction"] = json => json.IsNumber && Math.Abs(json.AsFloat) < 1,
            ["input"] = json => json.AsBool || json.AsString == "start",
            ["count"] = json => json.IsWhole(0, int.MaxValue),
            ["time"] = json => json.IsWhole(0, EndOfTime),
            ["random"] = json => json.IsWhole(1, int.MaxValue - 1),
            ["type"] = OneOf(Value.KindWords),
            ["pacing"] = OneOf("immediate", "stepped"),
            ["kind"] = OneOf("ordinary", "parallel", "final", "history", "deep-history", "choice"),
            ["outcome"] = OneOf("success", "failure"),
            ["promise"] = OneOf("always", "never", "possible", "alwaysPossible", "handled"),
            ["status"] = OneOf(StatusWords),
        };

        private readonly string name;
        private readonly string versionKey;
        private readonly string remedy;

        private Format(string name, string versionKey, string remedy)
        {
            this.name = name;
            this.versionKey = versionKey;
            this.remedy = remedy;
        }

        public StatewickException Damaged(string finding) =>
            new StatewickException($"the {name} is damaged: {finding}; {remedy}");

        /// <summary>Gives JSON that has this shape, or throws.</summary>
        public Json Read(string text)
        {
            Json root;
            try
            {
                root = JsonParser.Parse(text ?? "");
            }
            catch (FormatException error)
            {
                throw Damaged(error.Message);
            }
            Json version = root[versionKey];
            if (version == null)
            {
                throw new StatewickException($"this is not a Statewick {name}, for it has no '{versionKey}'");
            }
            if (version.AsFloat > Version)
            {
                throw new StatewickException($"this {name} has format version {version}, which is newer than " +
                                             $"this runtime's {Version}; update the runtime");
            }
            Check(root, name, name);
            if (!Checksum.Fits(root))
            {
                throw Damaged("it was edited, for it no longer fits its checksum");
            }
            return root;
        }

        private static Predicate<Json> OneOf(params string[] words) => json => words.Contains(json.AsString);

        private static Dictionary<string, Dictionary<string, string>> Describe(params string[] descriptions) =>
            descriptions.Select(each => each.Split((char[])null, StringSplitOptions.RemoveEmptyEntries))
                .ToDictionary(words => words[0], words => MembersOf(words.Skip(1)));

        private static Dictionary<string, string> MembersOf(IEnumerable<string> words) =>
            words.Select(word => word.Split(':')).ToDictionary(pair => pair[0], pair => pair[1]);

        private void Check(Json json, string shape, string where)
        {
            bool isList = shape.EndsWith("[]", StringComparison.Ordinal);
            if (!(isList ? json.IsList : Scalars.ContainsKey(shape) ? Scalars[shape](json) : json.IsObject))
            {
                throw Damaged($"{where} has a value that it cannot have");
            }
            for (int position = 0; isList && position < json.Items.Count; ++position)
            {
                Check(json[position], shape.Remove(shape.Length - 2), $"{where}[{position}]");
            }
            if (shape == "waiting")
            {
                Check(json, json["transition"] != null ? "timer" : json["task"] != null ? "result" : "message", where);
            }
            else if (Objects.ContainsKey(shape))
            {
                CheckMembers(json, Objects[shape], where);
            }
        }

        private void CheckMembers(Json json, Dictionary<string, string> shapes, string where)
        {
            string missing = shapes.Keys.FirstOrDefault(key => key[key.Length - 1] != '?' && json[key] == null);
            if (missing != null)
            {
                throw Damaged($"{where} has no '{missing}'");
            }
            foreach (KeyValuePair<string, Json> member in json.Members)
            {
                string shape = null;
                if (member.Key.IndexOf('?') >= 0 ||
                    !(shapes.TryGetValue(member.Key, out shape) || shapes.TryGetValue(member.Key + "?", out shape)))
                {
                    throw Damaged($"the key {Errors.Quote(member.Key)} of {where} is unknown");
                }
                Check(member.Value, shape, $"{where}.{member.Key}");
            }
        }
    }
}
