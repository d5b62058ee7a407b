#pragma once

namespace statewick {

class Document;
class RunControl;

/// Gives the run the breakpoints and watches that its file had, and from now on keeps them in the user's
/// settings, under whatever name the document is saved.
void rememberBreakpointsAndWatches(RunControl& run, const Document& document);

} // namespace statewick
