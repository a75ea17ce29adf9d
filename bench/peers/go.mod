module github.com/riposte-sim/riposte/bench/peers

go 1.26.0

require (
	github.com/go-gl/mathgl v1.2.0
	github.com/mlange-42/arche v0.15.3
	github.com/mlange-42/ark v0.8.1
	github.com/riposte-sim/riposte v0.0.0
)

require (
	github.com/expr-lang/expr v1.18.2 // indirect
	github.com/qmuntal/gltf v0.28.0 // indirect
	github.com/zeebo/xxh3 v1.2.1 // indirect
	go.yaml.in/yaml/v4 v4.0.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/riposte-sim/riposte => ../..
