#pragma once

class QWidget;

// The parts of the simulator's panel. Each follows the simulator by itself.
namespace statewick {

class Document;
class EventKeys;
class Simulator;

/// A button for each event that a game may send, with its params.
QWidget* makeEventSection(Simulator& simulator, EventKeys& keys);
/// The host's answers and the variables.
QWidget* makeValueSection(Simulator& simulator);
/// The queues, the timers and the push-down stacks.
QWidget* makePendingSection(Simulator& simulator);
QWidget* makeWatchSection(Simulator& simulator);
QWidget* makeBreakpointSection(Simulator& simulator, Document& document);
QWidget* makeSeedSection(Simulator& simulator);

} // namespace statewick
