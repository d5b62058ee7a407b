#pragma once

class QWidget;

// The parts of the simulator's panel. Each follows the simulator by itself.
namespace statewick {

class ChartDocument;
class EventKeys;
class RunControl;
class Simulator;
class StandInChoice;

/// A list of the chart's variants, if it has any.
QWidget* makeVariantSection(Simulator& simulator);
/// A button for each event that a game may send, with its params.
QWidget* makeEventSection(RunControl& simulator, EventKeys& keys);
/// The running tasks, with a button for each outcome.
QWidget* makeTaskSection(RunControl& simulator);
/// Fields for the answers to the game's queries, and for the variables.
QWidget* makeValueSection(RunControl& simulator);
/// In a game or a recording, each guard that is tried in every frame, and why it is false.
QWidget* makePolledSection(RunControl& simulator);
/// The queues, the timers with the cooldowns, and the push-down stacks.
QWidget* makePendingSection(RunControl& simulator);
QWidget* makeWatchSection(RunControl& simulator);
QWidget* makeBreakpointSection(RunControl& simulator, ChartDocument& document);
/// The stand-in's states and variables; and with `choice`, buttons to choose one.
QWidget* makeStandInSection(RunControl& simulator, StandInChoice* choice);
QWidget* makeSeedSection(RunControl& simulator);

} // namespace statewick
