namespace Statewick.Internal
{
    using System.Collections.Generic;

    /// <summary>Does to the watched machine what the editor asks.</summary>
    internal static class RemoteControl
    {
        /// <summary>The machine refuses a wrong value as it would the game's. A message of an unknown type does nothing.</summary>
        public static void ActOn(Context context, Json message)
        {
            Machine machine = context.Machine;
            State state = context.Definition.StateWithId(message.Text("state"));
            switch (message.Text("type"))
            {
                case "send":
                    machine.Send(message.Text("event"), ValuesOf(message["params"]));
                    break;
                case "set":
                    machine.Set(message.Text("variable"), ValueOf(message["value"]));
                    break;
                case "step":
                    machine.Step();
                    break;
                case "jump":
                    if (state != null)
                    {
                        machine.Jump(state.Path);
                    }
                    break;
                case "finish":
                    context.Ongoing?.Tasks.Find(handle => handle.State == state)?.Finish(message.Flag("succeeded"));
                    break;
                case "override":
                    context.Overrides = ValuesOf(message["answers"]);
                    break;
                case "resync":
                    context.Recorder?.Resync();
                    break;
            }
        }

        /// <summary>A whole number is an int, which widens where a float is wanted.</summary>
        private static Value ValueOf(Json json)
        {
            for (ValueKind kind = ValueKind.Bool; json != null && kind <= ValueKind.Agent; ++kind)
            {
                Value? value = json.ToValue(kind);
                if (value.HasValue)
                {
                    return value.Value;
                }
            }
            throw new StatewickException("a value is missing, or is of no type that a chart has");
        }

        private static Values ValuesOf(Json json)
        {
            var values = new Values();
            foreach (KeyValuePair<string, Json> member in (json ?? Json.Null).Members)
            {
                values[member.Key] = ValueOf(member.Value);
            }
            return values;
        }
    }
}
