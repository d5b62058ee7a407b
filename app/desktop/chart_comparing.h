// Opens the drawn diff of a chart, as it is in its tab, against another version.
#pragma once

namespace statewick {

class MainWindow;
class OpenChart;

void compareWithFile(MainWindow& window, OpenChart& chart);
void compareWithRevision(MainWindow& window, OpenChart& chart);

} // namespace statewick
