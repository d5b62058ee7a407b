#pragma once

class QWidget;

namespace statewick {

class Document;
class EventKeys;
class Simulator;

/// Plays the game's part: sends events, answers queries, and edits variables.
QWidget* makeSimulatorPanel(Simulator& simulator, EventKeys& keys, Document& document);

} // namespace statewick
