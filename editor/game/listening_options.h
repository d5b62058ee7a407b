#pragma once

#include "core/link/game_hub.h"

class QWidget;

// Where the editor listens for games, as it remembers that from one run to the next.
namespace statewick {

GameHub::Options storedListeningOptions();
/// Asks for the port and whether other computers may link, and stores the answer. False if the user cancels.
bool askWhereToListen(QWidget& window);

} // namespace statewick
