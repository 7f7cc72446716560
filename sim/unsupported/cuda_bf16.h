// Often included and not used. wb-simcc refuses half precision where it is.
