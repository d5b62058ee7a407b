#pragma once

// What takes a balance's tab and another one together.
namespace statewick {

class MainWindow;
class OpenBalance;
class OpenFile;

/// Opens the balance that lies beside a chart or a world and names it, or else a new one.
void balanceFile(MainWindow& window, OpenFile& file);
/// Has the tab of its chart or world show one of its runs, in the debugger.
void openRunOf(MainWindow& window, OpenBalance& balance, int index, int run);
/// Opens the chart that it tunes, and stays at the balance.
void openChartToTune(MainWindow& window, OpenBalance& balance);

} // namespace statewick
