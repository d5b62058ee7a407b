#pragma once

#include "tests/bench/workloads.h"

#include <QScxmlCppDataModel>

// qscxmlc writes the guards and actions of each *.scxml file as methods of its model.

class RingModel : public QScxmlCppDataModel, public statewick::bench::Variables {
    Q_SCXML_DATAMODEL
};

class NpcModel : public QScxmlCppDataModel, public statewick::bench::Variables {
    Q_SCXML_DATAMODEL
};
