//go:build !linux

package ecs

import "unsafe"

func preferHugePages(unsafe.Pointer, int) {}
