#pragma once

#include <QListView>

namespace statewick {

class GameLink;

/// The machines of the linked games, live. A click or Enter watches one.
class MachineList : public QListView {
    Q_OBJECT

public:
    explicit MachineList(GameLink& link);

    /// Keeps those whose name, chart, variant, states or fault have all the words.
    void setFilter(const QStringList& words);
    /// Otherwise the oldest comes first.
    void setLongestFirst(bool isLongestFirst);

private:
    class Model;

    Model* m_model;
};

} // namespace statewick
