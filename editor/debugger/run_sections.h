#pragma once

class QWidget;

// The parts of the simulator's panel. Each follows the simulator by itself.
namespace statewick {

class ChartDocument;
class EventKeys;
class RunControl;

/// A button for each event that a game may send, with its params.
QWidget* makeEventSection(RunControl& simulator, EventKeys& keys);
/// Fields for the answers to the game's queries, and for the variables.
QWidget* makeValueSection(RunControl& simulator);
/// The queues, the timers and the push-down stacks.
QWidget* makePendingSection(RunControl& simulator);
QWidget* makeWatchSection(RunControl& simulator);
QWidget* makeBreakpointSection(RunControl& simulator, ChartDocument& document);
QWidget* makeSeedSection(RunControl& simulator);

} // namespace statewick
