#pragma once

#include <QObject>

#include <map>
#include <memory>
#include <string>

class QWidget;

namespace statewick {

class Program;
class RunControl;

/// Keys that send events, to play a chart in real time. They are remembered for each chart.
class EventKeys : public QObject {
    Q_OBJECT

public:
    explicit EventKeys(RunControl& simulator);

    /// Takes the keys that reach this widget.
    void listenTo(QWidget& widget);
    /// While the chart is being edited, its keys are the canvas's.
    void setListening(bool isListening) { m_isListening = isListening; }

    /// Empty if it has none.
    QString keyNameOf(const std::string& event) const;
    /// Takes the key from any other event. 0 is no key.
    void bind(const std::string& event, int key);
    void showDialog(QWidget& parent);

signals:
    void changed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QString settingName() const;
    void load();

    RunControl& m_simulator;
    std::shared_ptr<const Program> m_loadedFor;
    std::map<int, std::string> m_events;
    bool m_isListening = true;
};

} // namespace statewick
